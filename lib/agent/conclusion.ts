import type { Step } from "@/lib/db/types";
import { count } from "@/lib/domain/words";
import { sayingsOf } from "@/lib/runs/closing-reply";
import { isError } from "@/lib/runs/journal";
import type { Ending } from "@/lib/runs/live-run";
import { coversRequest } from "./covers-request";
import type { Session } from "./session";
import { type Answered, planOf, type StoredPlan, turnsOf } from "./turns";

const UNUSABLE: Partial<Record<Answered, Ending>> = {
  declined: {
    reason: "handed_off",
    detail: "Handed to staff: the model, or its filter, declined to answer.",
  },
  empty: { reason: "handed_off", detail: "Handed to staff: the model's answer was empty." },
  overran: {
    reason: "model_error",
    detail:
      "Stopped: the model server wrote past the output cap, so it ignores the field that carries it. Choose the other field in the model's settings.",
  },
};

const CUT_OFF: Ending = {
  reason: "model_error",
  detail: "Stopped: the output cap cut the model's answer short.",
};
const DONE_IN_ONE: Ending = {
  reason: "completed",
  detail: "Completed in one model call; code wrote the reply from the records.",
};

function workflowEnding(results: Step[]): Ending {
  if (sayingsOf(results).length > 0 && !results.some(isError)) return DONE_IN_ONE;
  return {
    reason: "handed_off",
    detail: "Handed to staff: the workflow's one call did not settle the request.",
  };
}

/** Null lets `auto` go on as the agent, with the part of the message that code could not answer. */
function readingEnding({ run }: Session, plan: StoredPlan, results: Step[]): Ending | null {
  const handedOff = (why: string): Ending => ({
    reason: "handed_off",
    detail: `Handed to staff: ${why}.`,
  });
  if (results.some(isError)) return handedOff("a request in the message did not go through");
  if (!plan.needs_more)
    return sayingsOf(results).length > 0 ? DONE_IN_ONE : handedOff("code had no answer");
  return run.mode === "auto" ? null : handedOff("the message asks for more than the workflow does");
}

/**
 * A model that gives up after a failed request must not strand the customer. A wrong order id is
 * theirs to correct.
 */
function answeredEnding({ run, tools }: Session, modelReply: string, calls: number): Ending {
  const last = run.steps.findLast((step) =>
    tools.some(({ name, risk }) => name === step.name && risk === "consequential"),
  );
  const leftUndone =
    last !== undefined &&
    isError(last) &&
    JSON.parse(last.result ?? "{}").error?.code !== "order_not_found";
  const detail = leftUndone
    ? "The assistant answered, but its last request did not go through."
    : `Completed in ${count(calls, "model call")}.`;
  return { reason: "completed", detail, modelReply, leftUndone };
}

/**
 * Whether the model's latest answer, with its tools all run, ends the run. Null asks for another
 * call.
 */
export async function conclusion(session: Session): Promise<Ending | null> {
  const { run } = session;
  const turns = turnsOf(run.steps);
  const turn = turns.at(-1);
  if (!turn) return null;
  const { outcome, message, results } = turn;
  const unusable = UNUSABLE[outcome];
  if (unusable) return unusable;
  if (results.length === 0)
    return outcome === "cut_off"
      ? CUT_OFF
      : answeredEnding(session, message.content ?? "", turns.length);
  if (results.some((step) => step.name === "hand_off" && !isError(step)))
    return { reason: "handed_off", detail: "The assistant handed this to a person." };
  const plan = planOf(turn);
  if (plan) return readingEnding(session, plan, results);
  if (run.mode === "workflow") return workflowEnding(results);
  return run.mode === "auto" && turns.length === 1 && (await coversRequest(session, results))
    ? DONE_IN_ONE
    : null;
}
