import type { Socket } from "node:net";
import pg from "pg";
import { SECOND_MS } from "@/lib/domain/clock";
import { forDriver } from "./server-fit";

export const PATIENCE_MS = 15 * SECOND_MS;

export function settingsFor(url: string, patienceMs: number): pg.ClientConfig {
  return { connectionString: forDriver(url), keepAlive: true, connectionTimeoutMillis: patienceMs };
}

/**
 * After a failover a connection may neither answer nor break. pg's own `query_timeout` would give
 * it back to the pool in the middle of its transaction, so the socket itself is ended.
 */
export function endWhenSilent(client: pg.Client, deadlineMs: number): void {
  const socket = client.connection.stream as Socket;
  // Its query gets the fault. Unheard, the event would end the process.
  client.on("error", () => {});
  socket.setTimeout(deadlineMs, () =>
    socket.destroy(new Error(`Connection terminated after ${deadlineMs} ms of silence`)),
  );
}

/** A living server gives up before we do, and frees the locks of a connection that we have lost. */
export function serverDeadlines(deadlineMs: number, scope: "session" | "transaction"): string {
  const deadlines = {
    lock_timeout: (deadlineMs * 2) / 3,
    statement_timeout: deadlineMs * 0.9,
    idle_in_transaction_session_timeout: deadlineMs,
  };
  const set = scope === "session" ? "SET" : "SET LOCAL";
  return Object.entries(deadlines)
    .map(([name, limitMs]) => `${set} ${name} = ${Math.round(limitMs)}`)
    .join("; ");
}

/** A connection outside the pools. */
export async function connectClient(url: string, patienceMs: number): Promise<pg.Client> {
  const client = new pg.Client(settingsFor(url, patienceMs));
  await client.connect();
  endWhenSilent(client, patienceMs);
  return client;
}
