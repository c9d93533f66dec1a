import { pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { costOf, type Prices, type Usage } from "@/lib/domain/cost";
import { max } from "@/lib/domain/decimal";
import type { Model, ModelFailure, ModelRequest } from "@/lib/providers/model/model";
import { draftStep } from "@/lib/runs/journal";
import { limitBeforeModelCall, outOfTime, timeLeftMs } from "@/lib/runs/limits";
import { type Ending, LEASE_LOST } from "@/lib/runs/live-run";
import { reserveCall, settleCall } from "@/lib/runs/spend";
import { heldByOutage, isDown, serverAnswered, serverFailedRun } from "./outage";
import { promptOf } from "./prompt";
import { receiptOf } from "./receipt";
import type { Session } from "./session";
import { whenAborted, withTimeLimit } from "./time-limit";
import { turnsOf } from "./turns";

export const FAILURES: Record<ModelFailure["code"], string> = {
  unreachable: "the model server could not be reached",
  timeout: "the model server did not answer in time",
  rate_limited: "the model server is limiting our calls",
  no_credit: "the account at the model server has no credit",
  bad_key: "the model server refused the key",
  not_found: "the model server does not know this address or model",
  rejected: "the model server refused the request",
  server_error: "the model server reported an error",
  unsupported: "the model server refused a part of the request",
  bad_answer: "the model server's answer could not be read",
  oversized: "the model server's answer was too large to read",
  stopped: "the run was stopped during the call",
};

const STOPPED = {
  code: "stopped",
  message: "The run was stopped, or taken up by another process, before the answer came.",
} as const;

/** These say nothing of the server's health, so they use up no retry. */
const NOT_RETRIES = ["interrupted", "stopped", "unsupported"];

/** A later call that times out may only have been left too little of the run's time. */
function isOutage({ run }: Session, { code }: ModelFailure): boolean {
  return code === "timeout"
    ? turnsOf(run.steps).length === 0
    : ["unreachable", "server_error", "bad_answer"].includes(code);
}

export function requestOptions({
  model,
}: Settings): Pick<ModelRequest, "maxOutputTokens" | "maxTokensField" | "extraParameters"> {
  return {
    maxOutputTokens: model.max_output_tokens,
    maxTokensField: model.max_tokens_field,
    extraParameters: model.extra_parameters,
  };
}

/**
 * A token is at least a byte, so this is an upper bound: the last reported tokens, the bytes of
 * what is new, and the output cap.
 */
function worstCase({ run, counted }: Session, promptBytes: number): Usage {
  const inputTokens = counted ? counted.tokens + promptBytes - counted.promptBytes : promptBytes;
  return { inputTokens, cachedTokens: 0, outputTokens: run.settings.model.max_output_tokens };
}

/** Null after waiting to try again. Each attempt is a call of its own, with its own reservation. */
async function afterFailure(
  { desk, run, lost }: Session,
  { code, retryAfterMs }: ModelFailure,
): Promise<Ending | null> {
  if (lost.aborted) return LEASE_LOST;
  if (code === "timeout") return outOfTime(run);
  if (code === "unsupported") return null;
  const failures =
    run.steps.filter(
      ({ kind, outcome }) => kind === "model" && !NOT_RETRIES.includes(outcome ?? ""),
    ).length - turnsOf(run.steps).length;
  if (
    retryAfterMs === null ||
    isDown(desk.model as Model, run) ||
    failures > run.settings.limits.retries ||
    retryAfterMs >= timeLeftMs(run, desk.clock.now())
  ) {
    return { reason: "model_error", detail: `Stopped: ${FAILURES[code]}.` };
  }
  if (retryAfterMs > 0) await withTimeLimit(desk.clock, retryAfterMs, lost, whenAborted);
  return null;
}

/**
 * Checks every limit, reserves the worst case, calls once and charges the receipt. Null means that
 * the run goes on.
 */
export async function callModel(session: Session): Promise<Ending | null> {
  const { desk, run, lost } = session;
  // A run is given a model only if that model has prices: see `acceptMessage`.
  const [model, prices] = [desk.model as Model, pricesOf(run.settings) as Prices];
  const prompt = promptOf(session);
  const promptBytes = Buffer.byteLength(JSON.stringify(prompt));
  const worst = worstCase(session, promptBytes);
  const reservedNano = max(
    costOf(worst, prices),
    costOf({ ...worst, cachedTokens: worst.inputTokens }, prices),
  );
  const startedAt = desk.clock.now();
  const reservation = draftStep(run, { kind: "model", startedAt, reservedNano, promptBytes });
  const limit =
    limitBeforeModelCall(run, startedAt, worst, reservedNano) ??
    heldByOutage(model, run, startedAt) ??
    (await reserveCall(desk, run, reservation));
  if (limit) return limit;

  const [given, answeredAt] = await desk.runs.whileWaiting(() =>
    withTimeLimit(desk.clock, timeLeftMs(run, desk.clock.now()), lost, async (signal) => {
      const request = { ...prompt, ...requestOptions(run.settings), signal };
      return [await model.complete(request), desk.clock.now()] as const;
    }),
  );
  const stopped = given.kind === "failure" && given.code === "timeout" && lost.aborted;
  const answer = stopped ? { ...given, ...STOPPED } : given;
  const outage = answer.kind === "failure" && isOutage(session, answer);
  const step = {
    ...reservation,
    ...receiptOf(run, answer, worst, prices),
    durationMs: answeredAt.getTime() - startedAt.getTime(),
  };
  await settleCall(desk, step, { sparesCustomer: outage });
  run.steps.push(step);
  if (answer.kind === "failure") {
    const ending = await afterFailure(session, answer);
    if (ending && outage) serverFailedRun(model, run, desk.clock.now());
    return ending;
  }
  serverAnswered(model);
  // No later prompt starts with a reading's, so its count bounds nothing.
  if (answer.usage && !prompt.responseSchema)
    session.counted = { promptBytes, tokens: answer.usage.inputTokens + answer.usage.outputTokens };
  return null;
}
