import { z } from "zod";
import type { Run, Tx } from "@/lib/db/types";
import { settingsAt } from "@/lib/desk/settings/read";
import type { Limits } from "@/lib/desk/settings/schema";
import { SECOND_MS } from "@/lib/domain/clock";
import { displayCost, toNano } from "@/lib/domain/cost";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { STOP_NAMES } from "@/lib/domain/stop-reasons";
import { elapsed } from "@/lib/domain/words";
import { type TraceOutcomes, traceOutcomes } from "./trace-outcomes";
import { type TraceSteps, traceSteps } from "./trace-steps";

export const traceQuery = z.object({
  step: z.coerce.number().int().min(0).max(1_000_000_000).optional(),
});

/** What a run used of one limit. */
export interface Gauge {
  name: string;
  used: string;
  limit: string;
  /** From 0 to 1, for drawing. */
  share: number;
  /** This limit stopped the run. */
  stopped: boolean;
}

type Copied =
  | "id"
  | "customerId"
  | "conversationId"
  | "state"
  | "stopReason"
  | "mode"
  | "taskClass"
  | "model"
  | "scripted"
  | "partial";

export interface Trace
  extends Pick<Run, Copied | "costEstimated" | "settingsVersion" | "limitsOwner" | "withheldReply">,
    TraceSteps,
    TraceOutcomes {
  sentence: string;
  createdAt: string;
  customerEmail: string;
  message: string | null;
  /** Null unless it was posted to the chat, which it is not during a takeover. */
  reply: string | null;
  gauges: Gauge[];
}

function sentenceOf(run: Run): string {
  if (run.stopReason) return run.stopDetail || `${STOP_NAMES[run.stopReason]}.`;
  return run.state === "queued" ? "Waiting for its turn." : "Running now.";
}

function gaugesOf(run: Run, limits: Limits, now: Date): Gauge[] {
  const gauge = (
    name: string,
    stop: Run["stopReason"],
    used: number,
    limit: number,
    show: (value: number) => string,
  ): Gauge => ({
    name,
    used: show(used),
    limit: show(limit),
    share: limit > 0 ? Math.min(used / limit, 1) : 0,
    stopped: run.stopReason === stop,
  });
  const whole = (value: number): string => value.toLocaleString("en");
  const budgetNano = toNano(limits.cost);
  const tookMs = run.startedAt ? (run.endedAt ?? now).getTime() - run.startedAt.getTime() : 0;
  return [
    {
      ...gauge("Cost", "cost_limit", Number(run.costNano), Number(budgetNano), String),
      used: displayCost(run.costNano, run.currency),
      limit: displayCost(budgetNano, run.currency),
    },
    gauge("Steps (model calls)", "step_limit", run.modelCalls, limits.steps, whole),
    gauge("Tokens", "token_limit", run.inputTokens + run.outputTokens, limits.tokens, whole),
    gauge("Time", "deadline", tookMs, limits.seconds * SECOND_MS, elapsed),
  ];
}

/** A run as it happened: under the limits of its own settings version, whatever they are now. */
export async function trace(
  tx: Tx,
  runId: string,
  { step = 0 }: z.infer<typeof traceQuery>,
  now: Date,
): Promise<Result<Trace>> {
  const run = await tx.run.findUnique({
    where: { id: runId },
    include: { customer: { select: { email: true } } },
  });
  if (!run) return refuse("not_found", "run_not_found", `There is no run "${runId}".`);
  const {
    id,
    customerId,
    conversationId,
    state,
    stopReason,
    mode,
    taskClass,
    model,
    scripted,
    partial,
  } = run;
  const { costEstimated, settingsVersion, limitsOwner, withheldReply } = run;
  const message = await tx.message.findUnique({ where: { seq: run.messageSeq } });
  const posted = await tx.message.findFirst({
    where: { conversationId, seq: { gt: run.messageSeq }, runId },
    select: { seq: true },
  });
  return ok({
    ...{
      id,
      customerId,
      conversationId,
      state,
      stopReason,
      mode,
      taskClass,
      model,
      scripted,
      partial,
    },
    ...{ costEstimated, settingsVersion, limitsOwner, withheldReply },
    sentence: sentenceOf(run),
    createdAt: run.createdAt.toISOString(),
    customerEmail: run.customer.email,
    message: message?.text || null,
    reply: posted && run.reply,
    gauges: gaugesOf(run, (await settingsAt(tx, settingsVersion)).limits, now),
    ...(await traceSteps(tx, run, step)),
    ...(await traceOutcomes(tx, run)),
  });
}
