import { isDatabaseDown } from "@/lib/db/faults";
import { inLane } from "@/lib/db/lanes";
import type { Desk } from "@/lib/desk/desk";
import { perProcess } from "@/lib/domain/per-process";

/** A worker that is not resting after a good pass. */
export interface Unsettled {
  /** When the first pass began that has not ended well. */
  since: Date;
  lastFault: "database" | "other" | null;
}

const pulses = perProcess("pulses", () => new WeakMap<Desk, Map<string, Unsettled>>());

export function unsettledWorkers(desk: Desk): Map<string, Unsettled> {
  const workers = pulses.get(desk) ?? new Map();
  pulses.set(desk, workers);
  return workers;
}

/** One pass of a worker, where health can see it. A fault is logged, and not thrown. */
export async function watchedPass(
  desk: Desk,
  name: string,
  work: () => Promise<unknown>,
): Promise<"busy" | "idle" | "failed"> {
  const workers = unsettledWorkers(desk);
  const pulse = workers.get(name) ?? { since: desk.clock.now(), lastFault: null };
  workers.set(name, pulse);
  try {
    const busy = await inLane("workers", work);
    workers.delete(name);
    return busy ? "busy" : "idle";
  } catch (fault) {
    pulse.lastFault = isDatabaseDown(fault) ? "database" : "other";
    desk.log.error({ fault, work: name }, "background work failed");
    return "failed";
  }
}
