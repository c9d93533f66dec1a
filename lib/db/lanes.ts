import { AsyncLocalStorage } from "node:async_hooks";
import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";
import { perProcess } from "@/lib/domain/per-process";

/** Each kind of work has connections of its own, so that a flood of one holds up no other. */
export const CONNECTIONS = {
  /** Pages, staff, and whatever names no lane. */
  main: 8,
  messages: 4,
  mail: 2,
  runs: 5,
  /** Payouts, and every other job and sweep. */
  workers: 6,
  /** Leases and health. */
  watch: 2,
  /** What may rightly take minutes: migrations, backups, erasure. */
  bulk: 3,
} as const;

export type Lane = keyof typeof CONNECTIONS;

const chosen = perProcess("lane", () => new AsyncLocalStorage<Lane>());

/** Whatever `work` asks of the database goes through this lane, also from timers that it sets. */
export function inLane<T>(lane: Lane, work: () => PromiseLike<T>): Promise<T> {
  // Awaited here, because a Prisma query is sent only when it is awaited.
  return chosen.run(lane, async () => await work());
}

export function currentLane(): Lane {
  return chosen.getStore() ?? "main";
}

export function perLane<T>(make: (lane: Lane) => T): Record<Lane, T> {
  const lanes = Object.keys(CONNECTIONS) as Lane[];
  return Object.fromEntries(lanes.map((lane) => [lane, make(lane)])) as Record<Lane, T>;
}

type SqlDriverAdapter = Awaited<ReturnType<SqlDriverAdapterFactory["connect"]>>;

export type LaneAdapter = Pick<SqlDriverAdapter, "queryRaw" | "executeRaw" | "startTransaction">;

/** One Prisma client over all the lanes. */
export function adapterOverLanes(
  main: SqlDriverAdapterFactory,
  open: (lane: Lane, main: SqlDriverAdapter) => LaneAdapter | Promise<LaneAdapter>,
): SqlDriverAdapterFactory {
  const { provider, adapterName } = main;
  return {
    provider,
    adapterName,
    async connect() {
      const adapter = await main.connect();
      const lanes = perLane((lane) => open(lane, adapter));
      return {
        provider,
        adapterName,
        queryRaw: async (query) => (await lanes[currentLane()]).queryRaw(query),
        executeRaw: async (query) => (await lanes[currentLane()]).executeRaw(query),
        startTransaction: async (level) => (await lanes[currentLane()]).startTransaction(level),
        executeScript: (script) => adapter.executeScript(script),
        getConnectionInfo: adapter.getConnectionInfo?.bind(adapter),
        dispose: () => adapter.dispose(),
      };
    },
  };
}
