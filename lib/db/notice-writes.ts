import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";
import { adapterOverLanes } from "./lanes";

/**
 * Calls `onWrite` after whatever may have changed a row. The workers' own statements do not count,
 * or they would keep each other awake.
 */
export function noticingWrites(
  database: SqlDriverAdapterFactory,
  onWrite: () => void,
): SqlDriverAdapterFactory {
  return adapterOverLanes(database, (lane, adapter) => {
    if (lane === "workers" || lane === "watch") return adapter;
    return {
      queryRaw: (query) =>
        /^\s*SELECT\b/i.test(query.sql)
          ? adapter.queryRaw(query)
          : adapter.queryRaw(query).finally(onWrite),
      executeRaw: (query) => adapter.executeRaw(query).finally(onWrite),
      // It holds the one connection from here on, so whoever is woken reads after its commit.
      startTransaction: (level) => adapter.startTransaction(level).finally(onWrite),
    };
  });
}
