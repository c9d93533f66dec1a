import type pg from "pg";
import { connectClient } from "./server-client";

const RELISTEN_MS = 1000;

/**
 * Listens on a connection of its own, and opens another whenever that one breaks or goes silent.
 * Returns the function that stops it.
 */
export async function keepListening(
  url: string,
  patienceMs: number,
  channel: string,
  onPayload: (payload: string | null) => void,
): Promise<() => Promise<void>> {
  let client: pg.Client;
  let timer: NodeJS.Timeout | undefined;
  let closed = false;
  const after = (delayMs: number, work: () => Promise<unknown>): void => {
    clearTimeout(timer);
    if (!closed) timer = setTimeout(work, delayMs);
  };
  const reconnect = (): void => after(RELISTEN_MS, () => connect().catch(reconnect));
  // Only an answer sets the next one off, so a silent connection runs into its deadline.
  const keepAlive = (): void =>
    after((patienceMs * 2) / 3, () => client.query("SELECT 1").then(keepAlive, () => {}));
  const connect = async (): Promise<void> => {
    const opened = await connectClient(url, patienceMs);
    if (closed) return opened.end();
    client = opened;
    client.on("notification", ({ payload }) => onPayload(payload ?? null));
    await client.query(`LISTEN ${channel}`).catch((fault) => {
      void opened.end();
      throw fault;
    });
    client.once("end", reconnect);
    keepAlive();
    onPayload(null);
  };
  await connect();
  return async () => {
    closed = true;
    clearTimeout(timer);
    await client.end();
  };
}
