import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { hashSecret, newSecret } from "@/lib/access/secrets";
import { recoverAdmin } from "@/lib/access/staff/recover-admin";
import type { Desk } from "@/lib/desk/desk";
import { COMMAND_LINE } from "@/lib/domain/actor";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { backUpOpenDesk } from "@/lib/operations/backup/back-up-open-desk";

function keyFile({ DATA_DIR }: Config): string {
  return join(DATA_DIR, "control.json");
}

async function answer(
  desk: Desk,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const { pathname, searchParams } = new URL(request.url ?? "", "http://desk");
  if (pathname === "/backup") return pipeline(await backUpOpenDesk(desk, COMMAND_LINE), response);
  const link = await recoverAdmin(desk, searchParams.get("email") ?? "");
  response.writeHead(link.ok ? 200 : 404).end(link.ok ? link.value : link.message);
}

/**
 * Only one process can open the embedded database, so commands ask that one, on a loopback port of
 * its own. The key lies in the data folder: whoever can read it can already read the database.
 * Returns the function that closes the port.
 */
export async function openControl(desk: Desk): Promise<() => void> {
  const key = newSecret();
  const server = createServer((request, response) => {
    if (hashSecret(request.headers.authorization ?? "") !== hashSecret(key))
      return void response.writeHead(401).end("The key is wrong.");
    answer(desk, request, response).catch((fault) => {
      desk.log.error({ fault }, "a command failed");
      if (response.headersSent) response.destroy();
      else response.writeHead(500).end("The running desk could not do that: see its log.");
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  writeFileSync(
    keyFile(desk.config),
    JSON.stringify({ port: (server.address() as AddressInfo).port, key }),
    { mode: 0o600 },
  );
  return () => {
    rmSync(keyFile(desk.config), { force: true });
    server.close();
  };
}

export async function askRunningDesk(
  config: Config,
  path: "/backup" | `/recover?email=${string}`,
): Promise<Response> {
  let response: Response;
  try {
    const { port, key } = JSON.parse(readFileSync(keyFile(config), "utf8")) as {
      port: number;
      key: string;
    };
    response = await fetch(`http://127.0.0.1:${port}${path}`, {
      method: "POST",
      headers: { authorization: key },
    });
  } catch {
    throw new SetupError(
      `The desk that holds ${config.DATA_DIR} does not answer: run this on its machine once it is ready, or stop it first.`,
    );
  }
  if (!response.ok) throw new SetupError(await response.text());
  return response;
}
