import { later, MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { perProcess } from "@/lib/domain/per-process";
import type { Model } from "@/lib/providers/model/model";
import type { Ending, LiveRun } from "@/lib/runs/live-run";

const FAILED_RUNS = 3;
const FIRST_PAUSE_MS = 5 * SECOND_MS;
const LONGEST_PAUSE_MS = 2 * MINUTE_MS;

interface Outage {
  /** New settings may be the cure, such as a longer time limit. */
  settingsVersion: number;
  failedRuns: number;
  pauseMs: number;
  pausedUntil: Date;
}

const outages = perProcess("outages", () => new WeakMap<Model, Outage>());

function outageUnder(model: Model, { settingsVersion }: LiveRun): Outage | undefined {
  const outage = outages.get(model);
  return outage && outage.settingsVersion >= settingsVersion ? outage : undefined;
}

export function isDown(model: Model, run: LiveRun): boolean {
  return (outageUnder(model, run)?.failedRuns ?? 0) >= FAILED_RUNS;
}

export function serverFailedRun(model: Model, run: LiveRun, now: Date): void {
  const outage = outageUnder(model, run) ?? {
    settingsVersion: run.settingsVersion,
    failedRuns: 0,
    pauseMs: FIRST_PAUSE_MS,
    pausedUntil: now,
  };
  outage.failedRuns += 1;
  outage.pausedUntil = later(now, outage.pauseMs);
  outages.set(model, outage);
}

export function serverAnswered(model: Model): void {
  outages.delete(model);
}

/**
 * While the server is down, one call at a time finds out whether it is back, ever less often. Null
 * lets this call go.
 */
export function heldByOutage(model: Model, run: LiveRun, now: Date): Ending | null {
  const outage = outages.get(model);
  if (!outage || !isDown(model, run)) return null;
  if (now < outage.pausedUntil)
    return {
      reason: "handed_off",
      detail: `Handed to staff without a call: the model server failed the last ${outage.failedRuns} runs. It will be tried again shortly.`,
    };
  outage.pauseMs = Math.min(2 * outage.pauseMs, LONGEST_PAUSE_MS);
  outage.pausedUntil = later(now, outage.pauseMs);
  return null;
}
