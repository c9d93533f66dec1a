import { randomBytes } from "node:crypto";
import { once } from "node:events";
import type pg from "pg";
import { SetupError } from "@/lib/domain/setup-error";
import { connectClient } from "./server-client";
import { cannotOpen, checkFit } from "./server-fit";

function open(variable: string, url: string, patienceMs: number): Promise<pg.Client> {
  return connectClient(url, patienceMs).catch((fault) => {
    throw cannotOpen(variable, fault);
  });
}

async function hears(listener: pg.Client, sender: pg.Client, withinMs: number): Promise<boolean> {
  const channel = `desk_probe_${randomBytes(8).toString("hex")}`;
  await listener.query(`LISTEN ${channel}`);
  const heard = once(listener, "notification", { signal: AbortSignal.timeout(withinMs) }).then(
    () => true,
    () => false,
  );
  await sender.query(`NOTIFY ${channel}`);
  return heard;
}

/**
 * Live updates need a connection that hears what the others say. A pooler in transaction mode takes
 * `LISTEN` without complaint and delivers nothing, so it is tried once at the start.
 */
export async function checkRoutes(
  url: string,
  directUrl: string | undefined,
  patienceMs: number,
): Promise<void> {
  const sender = await open("DATABASE_URL", url, patienceMs);
  try {
    await checkFit(async (text) => (await sender.query(text)).rows, url);
    const variable = directUrl ? "DATABASE_DIRECT_URL" : "DATABASE_URL";
    const listener = await open(variable, directUrl ?? url, patienceMs);
    const withinMs = Math.round(patienceMs / 3);
    if (await hears(listener, sender, withinMs).finally(() => listener.end())) return;
    throw new SetupError(
      directUrl
        ? "DATABASE_DIRECT_URL does not hear what is sent through DATABASE_URL: set it to the same database, with no pooler in between."
        : "DATABASE_URL passes no notifications on, like a pooler in transaction mode: set DATABASE_DIRECT_URL to the database's own address as well.",
    );
  } finally {
    await sender.end();
  }
}
