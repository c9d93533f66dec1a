import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "@/lib/db/package-path";
import { freePort } from "./loopback";
import { copyMigrated } from "./migrated";
import { untilPrinted } from "./programs";

export const ADMIN = {
  ADMIN_EMAIL: "admin@example.com",
  ADMIN_PASSWORD: "a sample password",
  ADMIN_API_TOKEN: "sample-admin-token",
};

export interface DeskProcess {
  url: string;
  pid: number;
  /** All that it has printed. */
  output(): string;
  /** Calls the API, as the admin of `ADMIN` unless another token is given. */
  api<Body = Record<string, unknown>>(
    method: string,
    path: string,
    body?: unknown,
    token?: string,
  ): Promise<{ status: number; body: Body }>;
  /** Also removes the data folder, unless the caller gave `DATA_DIR`. */
  stop(signal?: NodeJS.Signals): Promise<void>;
}

/**
 * `npm start` in a process of its own, on a free port. Pass `ADMIN` for a real desk. With DESK_DEV
 * set to any word, it needs no build. For a truly first start, give an empty `DATA_DIR`.
 */
export async function startDeskProcess(env: Record<string, string> = {}): Promise<DeskProcess> {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-"));
  if (!env.DATA_DIR && !env.DATABASE_URL) await copyMigrated(folder);
  const { PATH, HOME, DESK_DEV } = process.env;
  // Two development servers cannot share a build folder.
  const NEXT_DIST_DIR = DESK_DEV
    ? `.next-${DESK_DEV}-${env.ADMIN_EMAIL ? "real" : "demo"}`
    : undefined;
  const PORT = env.PORT ?? String(await freePort());
  const child = spawn(
    process.execPath,
    [packagePath("lib/cli/launch.mjs"), "start", ...(DESK_DEV ? ["--dev"] : [])],
    {
      env: { NODE_ENV: "production", PATH, HOME, NEXT_DIST_DIR, DATA_DIR: folder, ...env, PORT },
    },
  );
  const exited = once(child, "exit").then(() => rmSync(folder, { recursive: true, force: true }));
  const output = await untilPrinted(child, "is ready at");
  const url = `http://127.0.0.1:${PORT}`;
  return {
    url,
    pid: child.pid ?? 0,
    output,
    async api(method, path, body, token = ADMIN.ADMIN_API_TOKEN) {
      const response = await fetch(url + path, {
        method,
        headers: { authorization: `Bearer ${token}` },
        body: typeof body === "string" ? body : JSON.stringify(body),
      });
      return { status: response.status, body: await response.json() };
    },
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      await exited;
    },
  };
}
