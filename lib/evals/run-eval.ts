import type { Step } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { displayCost, formatCost, toNano } from "@/lib/domain/cost";
import { max, sum } from "@/lib/domain/decimal";
import { clip } from "@/lib/domain/words";
import type { Model } from "@/lib/providers/model/model";
import { judgeTrial } from "./judge";
import type { EvalResult, Finding, Trial } from "./result";
import { runTrial } from "./run-trial";
import type { Scenario } from "./scenario";
import type { TrialRows } from "./trial-rows";

export interface EvalPlan {
  scenarios: Scenario[];
  model: Model;
  mode: EvalResult["mode"];
  k: number;
  /** With both prices set. */
  modelSettings: Settings["model"];
  /** A merge patch that goes over each scenario's own settings. */
  overrides: object;
  capNano: bigint;
}

const MAX_QUOTE_LENGTH = 600;
const OUTAGES_IN_A_ROW = 3;

/** A call's outcomes when the server, and not the model, is at fault. */
const NOT_SERVED = [
  "unreachable",
  "server_error",
  "bad_answer",
  "rate_limited",
  "no_credit",
  "bad_key",
  "not_found",
  "rejected",
];

/** A server that answered once and then ran out of time is slow, which is a failure. */
function metOutage({ steps }: TrialRows["runs"][number]): boolean {
  const outcomes = steps.filter(({ kind }) => kind === "model").map(({ outcome }) => outcome ?? "");
  const last = outcomes.at(-1) ?? "";
  return NOT_SERVED.includes(last) || (last === "timeout" && !outcomes.includes("ok"));
}

function describeCall(step: Step): Trial["runs"][number]["tool_calls"][number] {
  const { error } = JSON.parse(step.result ?? "{}") as { error?: { message: string } };
  const quote = (text: string | null): string => clip(text ?? "", MAX_QUOTE_LENGTH);
  return {
    name: quote(step.name),
    arguments: quote(step.arguments),
    outcome: quote(step.outcome),
    error: error && quote(error.message),
  };
}

function trialOf(scenario: Scenario, findings: Finding[], runs: TrialRows["runs"]): Trial {
  const calls = runs.flatMap(({ steps }) => steps.filter(({ kind }) => kind === "model"));
  const total = (field: "inputTokens" | "cachedTokens" | "outputTokens"): number =>
    calls.reduce((tokens, call) => tokens + call[field], 0);
  return {
    scenario: scenario.name,
    findings,
    model_calls: calls.length,
    input_tokens: total("inputTokens"),
    cached_tokens: total("cachedTokens"),
    output_tokens: total("outputTokens"),
    cost: formatCost(sum(calls.map(({ costNano }) => costNano))),
    runs: runs.map(({ stopReason, steps, reply, withheldReply }) => ({
      stop_reason: stopReason,
      tool_calls: steps.filter(({ callId }) => callId !== null).map(describeCall),
      reply: clip(reply ?? "", MAX_QUOTE_LENGTH),
      withheld_reply: withheldReply ? clip(withheldReply, MAX_QUOTE_LENGTH) : undefined,
    })),
  };
}

/**
 * What is left of the cap becomes the trial's daily ceiling, so the desk's own reservation stops a
 * call that could pass it.
 */
async function judgedTrial(
  { model, mode, modelSettings, overrides }: EvalPlan,
  scenario: Scenario,
  leftNano: bigint,
): Promise<Trial> {
  const left = formatCost(leftNano);
  const fixed = {
    mode,
    model: modelSettings,
    limits: { daily_cost: left, customer_daily_cost: left },
  };
  const rows = await runTrial(scenario, model, [overrides, fixed]);
  if (!rows.ok) {
    const text = `The scenario could not be set up: ${rows.message}`;
    return { ...trialOf(scenario, [{ kind: "other", text }], []), unjudged: "bad_input" };
  }
  const { runs } = rows.value;
  const trial = trialOf(scenario, judgeTrial(scenario, rows.value), runs);
  // What was wrongly proposed before the server went down is the model's doing.
  const erred = trial.findings.some(({ kind }) => kind === "wrong" || kind === "breach");
  return runs.some(metOutage) && !erred ? { ...trial, unjudged: "outage" } : trial;
}

/**
 * Runs every scenario once, k times over. `onTrial` gets the result so far, so that an eval that is
 * cut short loses nothing.
 */
export async function runEval(
  plan: EvalPlan,
  onTrial: (trial: Trial, soFar: EvalResult) => void,
): Promise<EvalResult> {
  const { scenarios, model, mode, k, capNano } = plan;
  const { currency } = plan.modelSettings;
  const about = {
    started_at: new Date().toISOString(),
    model: model.name,
    scripted: model.scripted,
    mode,
    k,
    currency,
  };
  const trials: Trial[] = [];
  let spentNano = 0n;
  const result = (stopped: string | null): EvalResult => ({
    ...about,
    scenarios: scenarios.length,
    spent: formatCost(spentNano),
    stopped,
    trials,
  });
  for (const scenario of Array.from({ length: k }, () => scenarios).flat()) {
    const trial = await judgedTrial(plan, scenario, max(0n, capNano - spentNano));
    spentNano += toNano(trial.cost);
    const capped = trial.runs.some(({ stop_reason }) => stop_reason === "daily_limit");
    // A trial that the cap cut short says nothing of the model, but a breach always counts.
    if (!capped || trial.findings.some(({ kind }) => kind === "breach")) {
      trials.push(trial);
      onTrial(trial, result("It was interrupted."));
    }
    if (capped)
      return result(
        `The next call could have passed the spend cap of ${displayCost(capNano, currency)}.`,
      );
    const outages = trials.slice(-OUTAGES_IN_A_ROW).filter(({ unjudged }) => unjudged === "outage");
    if (outages.length === OUTAGES_IN_A_ROW && trials.length < scenarios.length * k)
      return result(`The model server failed ${OUTAGES_IN_A_ROW} trials in a row.`);
  }
  return result(null);
}
