import { pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { costOf, type Prices, type Usage } from "@/lib/domain/cost";
import { max } from "@/lib/domain/decimal";
import type { Model, ModelFailure, ModelRequest } from "@/lib/providers/model/model";
import { draftStep } from "@/lib/runs/journal";
import { limitBeforeModelCall, outOfTime, timeLeftMs } from "@/lib/runs/limits";
import { type Ending, LEASE_LOST } from "@/lib/runs/live-run";
import { reserveCall, settleCall } from "@/lib/runs/spend";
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
  rejected: "the model server refused the request",
  server_error: "the model server reported an error",
  bad_answer: "the model server's answer was not a chat completion",
};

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
  const failures =
    run.steps.filter(({ kind, outcome }) => kind === "model" && outcome !== "interrupted").length -
    turnsOf(run.steps).length;
  if (
    retryAfterMs === null ||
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
    (await reserveCall(desk, run, reservation));
  if (limit) return limit;

  const answer = await withTimeLimit(
    desk.clock,
    timeLeftMs(run, desk.clock.now()),
    lost,
    (signal) => model.complete({ ...prompt, ...requestOptions(run.settings), signal }),
  );
  const step = {
    ...reservation,
    ...receiptOf(run, answer, worst, prices),
    durationMs: desk.clock.now().getTime() - startedAt.getTime(),
  };
  await settleCall(desk, step);
  run.steps.push(step);
  if (answer.kind === "failure") return afterFailure(session, answer);
  if (answer.usage)
    session.counted = { promptBytes, tokens: answer.usage.inputTokens + answer.usage.outputTokens };
  return null;
}
