import type { Step, StopReason } from "@/lib/db/types";
import { isRecord } from "@/lib/desk/settings/merge-patch";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Code, type Saying, saying } from "@/lib/domain/saying";
import { answerTime } from "@/lib/threads/answer-time";
import { isReading } from "./journal";

export function withoutRepeats(says: Saying[]): Saying[] {
  // The database gives a stored saying back with its keys in another order.
  const sorted = (_key: string, value: unknown): unknown =>
    isRecord(value) ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value;
  return [...new Map(says.map((said) => [JSON.stringify(said, sorted), said])).values()];
}

/** What the run's tools have for the customer to read, and then the answers to their questions. */
export function sayingsOf(steps: Step[]): Saying[] {
  const ordered = [...steps.filter((step) => !isReading(step)), ...steps.filter(isReading)];
  const says = ordered.flatMap(({ says, outcome, refundId }, index) => {
    const repeatsOwnRefund =
      outcome === "already_done" &&
      refundId !== null &&
      ordered.slice(0, index).some((step) => step.refundId === refundId);
    return repeatsOwnRefund ? [] : ((says as Saying[] | null) ?? []);
  });
  return withoutRepeats(says);
}

const OPENINGS: Partial<Record<StopReason, Code>> = {
  model_error: "run.model_error",
  daily_limit: "run.daily_limit",
  stopped: "run.stopped",
  interrupted: "run.interrupted",
};

export function goneToStaff(settings: Settings, now: Date): Saying[] {
  return [saying("run.gone_to_staff"), ...answerTime(settings, now)];
}

/** What was and was not done by a run that staff must finish, from its journal. */
export function closingReply(
  reason: StopReason,
  steps: Step[],
  settings: Settings,
  now: Date,
): Saying[] {
  const done = sayingsOf(steps);
  const opening = reason === "handed_off" ? [] : [saying(OPENINGS[reason] ?? "run.limit")];
  const toStaff = goneToStaff(settings, now);
  if (done.length > 0) return [...opening, ...done, saying("run.nothing_else"), ...toStaff];
  const nothing = steps.length > 0 ? [saying("run.nothing_done")] : [];
  return [...opening, ...nothing, ...toStaff, saying("run.use_form")];
}
