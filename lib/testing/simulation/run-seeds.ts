import { openServer } from "@/lib/db/server";
import { EMPTY_EVERY_TABLE, openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import { openDesk } from "@/lib/operations/open-desk";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { type Outcome, runHistory } from "./history";
import { runShopifyHistory } from "./shopify-history";

const HISTORIES = { stripe: runHistory, shopify: runShopifyHistory };

export type Over = keyof typeof HISTORIES;

const HISTORIES_PER_VACUUM = 50;

/**
 * Runs each seed's history in turn, in a new database on the server if one is given, or else in
 * memory.
 */
export async function* runSeeds(
  seeds: number[],
  serverUrl?: string,
  over: Over = "stripe",
): AsyncGenerator<Outcome> {
  const connection = serverUrl
    ? await openServer(await createDatabase(serverUrl))
    : await openThrowaway();
  const desk = await openDesk(
    readConfig({ ADMIN_EMAIL: "admin@example.com", LOG_LEVEL: "silent" }),
    { connection },
  );
  try {
    for (const [done, seed] of seeds.entries()) {
      await connection.sql(EMPTY_EVERY_TABLE);
      // The embedded database never clears dead rows by itself.
      if (done % HISTORIES_PER_VACUUM === HISTORIES_PER_VACUUM - 1) await connection.sql("VACUUM");
      yield await HISTORIES[over](desk, seed);
    }
  } finally {
    await desk.close();
  }
}
