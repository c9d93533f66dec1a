import { AsyncLocalStorage } from "node:async_hooks";
import type { SqlDriverAdapter, Transaction } from "@prisma/driver-adapter-utils";
import type { Connection } from "./connection";
import { PrismaClient } from "./generated/client";
import { rawSqlOn } from "./raw-sql";
import type { Db, Tx } from "./types";

/** Where `$transaction` gets the driver's transaction that Prisma begins for it. */
const beginning = new AsyncLocalStorage<{ begun?: Transaction }>();

/**
 * Work can outlive its transaction, as a tool does when its time runs out. By then the connection
 * may be another's, so whatever it still sends is refused.
 */
function untilEnded(tx: Transaction): Transaction {
  let ended = false;
  const refuse = (): Promise<never> => Promise.reject(new Error("The transaction has ended."));
  const ending = (end: () => Promise<void>) => (): Promise<void> => {
    ended = true;
    return end();
  };
  return {
    provider: tx.provider,
    adapterName: tx.adapterName,
    options: tx.options,
    queryRaw: (query) => (ended ? refuse() : tx.queryRaw(query)),
    executeRaw(query) {
      if (ended) return refuse();
      ended = query.sql === "COMMIT" || query.sql === "ROLLBACK";
      return tx.executeRaw(query);
    },
    commit: ending(() => tx.commit()),
    rollback: ending(() => tx.rollback()),
  };
}

/** Prisma's client, with raw SQL that passes its query engine by. */
export async function openClient(connection: Connection): Promise<Db> {
  const driver = await connection.adapter.connect();
  const startTransaction: SqlDriverAdapter["startTransaction"] = async (level) => {
    const begun = untilEnded(await driver.startTransaction(level));
    Object.assign(beginning.getStore() ?? {}, { begun });
    return begun;
  };
  const prisma = new PrismaClient({
    adapter: { ...connection.adapter, connect: async () => ({ ...driver, startTransaction }) },
    // The other formats take a stack trace at every query.
    errorFormat: "minimal",
    // Generous, because on the embedded database a transaction's time includes its wait for the one
    // connection.
    transactionOptions: { maxWait: 30_000, timeout: 30_000 },
  });
  const $transaction = <T>(work: (tx: Tx) => Promise<T>, options?: object): Promise<T> => {
    const own = {} as { begun: Transaction };
    const withRawSql = (tx: Tx): Promise<T> => work(Object.create(tx, rawSqlOn(own.begun)));
    return beginning.run(own, () => prisma.$transaction(withRawSql, options));
  };
  return Object.create(prisma, {
    ...rawSqlOn(driver),
    ...Object.getOwnPropertyDescriptors({ $transaction }),
  });
}
