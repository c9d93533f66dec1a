import type { Step, StopReason } from "@/lib/db/types";

/**
 * A tool's result holds `for_customer` when code has a sentence about it that the customer may
 * read.
 */
export function sentencesOf(steps: Step[]): string[] {
  const sentences = steps.flatMap(({ kind, result, outcome, refundId }, index) => {
    const repeatsOwnRefund =
      outcome === "already_done" &&
      refundId !== null &&
      steps.slice(0, index).some((step) => step.refundId === refundId);
    return kind === "tool" && result && !repeatsOwnRefund
      ? ((JSON.parse(result) as { for_customer?: string }).for_customer ?? [])
      : [];
  });
  return [...new Set(sentences)];
}

const OPENINGS: Partial<Record<StopReason, string>> = {
  model_error: "The assistant is not working right now, so it could not finish.",
  daily_limit: "The assistant has reached its limit for today, so it could not finish.",
  stopped: "A member of our staff stopped the assistant before it finished.",
  interrupted: "The assistant was interrupted before it finished.",
};

/** What was and was not done, written from the journal with no call to a model. */
export function closingReply(reason: StopReason, steps: Step[]): string {
  const done = sentencesOf(steps);
  if (reason === "completed") return done.join(" ");
  const opening =
    reason === "handed_off"
      ? []
      : [OPENINGS[reason] ?? "The assistant reached one of its limits before it finished."];
  const nothing = steps.length > 0 ? ["Nothing was requested or changed for this message."] : [];
  const rest = done.length > 0 ? ["Nothing else was done."] : nothing;
  const form = done.length > 0 ? [] : ["For a refund, you can also use the form."];
  return [
    ...opening,
    ...done,
    ...rest,
    "Your message has gone to our staff, who will answer here.",
    ...form,
  ].join(" ");
}
