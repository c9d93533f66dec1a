import { setImmediate } from "node:timers/promises";
import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";
import PQueue from "p-queue";
import { adapterOverLanes, type LaneAdapter } from "./lanes";

function oneAtATime(adapter: LaneAdapter): LaneAdapter {
  const line = new PQueue({ concurrency: 1 });
  const inTurn = <T>(work: () => Promise<T>): Promise<T> =>
    // The embedded database answers without letting a request in.
    line.add(() => setImmediate().then(work));
  return {
    queryRaw: (query) => inTurn(() => adapter.queryRaw(query)),
    executeRaw: (query) => inTurn(() => adapter.executeRaw(query)),
    // The turn ends once it has begun. The lane's next then waits at the connection itself.
    startTransaction: (level) => inTurn(() => adapter.startTransaction(level)),
  };
}

/**
 * Lanes for a database with one connection. Each sends one statement to it at a time, so a page's
 * waits behind a few, however many runs and jobs are under way.
 */
export function inSingleFile(database: SqlDriverAdapterFactory): SqlDriverAdapterFactory {
  return adapterOverLanes(database, (lane, adapter) =>
    lane === "main" ? adapter : oneAtATime(adapter),
  );
}
