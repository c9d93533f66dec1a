import type { Connection } from "./connection";
import { PrismaClient } from "./generated/client";
import type { Db } from "./types";

export function createClient(connection: Connection): Db {
  // Generous, because on the embedded database a transaction's time includes its wait for the one
  // connection.
  return new PrismaClient({
    adapter: connection.adapter,
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });
}
