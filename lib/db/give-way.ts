import type { Lane, LaneAdapter } from "./lanes";
import type { Driver } from "./raw-sql";

/** Somebody is looking at what these do, or a lease hangs on it. */
const RIGHT_OF_WAY: Lane[] = ["main", "watch"];

const waiting: (() => void)[] = [];

function letOneGo(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(letOneGo);
}

function inTurn<T>(answer: T): Promise<T> {
  if (waiting.length === 0) setImmediate(letOneGo);
  return new Promise((resolve) => waiting.push(() => resolve(answer)));
}

function takingTurns(driver: Driver): Driver {
  return {
    queryRaw: (query) => driver.queryRaw(query).then(inTurn),
    executeRaw: (query) => driver.executeRaw(query).then(inTurn),
  };
}

/**
 * Work in the background gets its answers one at each turn of the event loop. A page needs a turn
 * for each of its statements, and turns stay short however much is under way.
 */
export function givingWay(lane: Lane, adapter: LaneAdapter): LaneAdapter {
  if (RIGHT_OF_WAY.includes(lane)) return adapter;
  return {
    ...takingTurns(adapter),
    async startTransaction(level) {
      const tx = await adapter.startTransaction(level);
      return Object.assign(Object.create(tx), takingTurns(tx));
    },
  };
}
