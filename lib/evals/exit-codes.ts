import type { EvalResult } from "./result";
import { hasPassed } from "./summary";

export const EXIT_CODES = { passed: 0, failed: 1, bad_input: 2, outage: 3 } as const;

export type ExitReason = keyof typeof EXIT_CODES;

/** An outage never hides a failure that was seen beside it, and nothing hides a breach. */
export function exitReasonOf({ trials, stopped }: EvalResult): ExitReason {
  const failed = trials.filter((trial) => !hasPassed(trial));
  const some = (cause?: string): boolean => failed.some(({ unjudged }) => unjudged === cause);
  if (failed.some(({ findings }) => findings.some(({ kind }) => kind === "breach")))
    return "failed";
  if (some("bad_input")) return "bad_input";
  if (some(undefined)) return "failed";
  if (some("outage")) return "outage";
  return stopped ? "failed" : "passed";
}
