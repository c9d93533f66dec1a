import { displayRoughCost, formatCost, toNano } from "@/lib/domain/cost";
import { sum } from "@/lib/domain/decimal";
import type { EvalResult, Finding, Trial } from "./result";

export interface Summary extends Omit<EvalResult, "trials"> {
  trials: number;
  trials_passed: number;
  /** Those that passed all of their k trials. */
  scenarios_passed: number;
  /** Those that failed a trial or ran all k, so that an early end counts against none. */
  scenarios_decided: number;
  /** Trials in which the model or its server failed, or ran out of time. */
  model_errors: number;
  replies_withheld: number;
  wrong_proposals: number;
  missed_refunds: number;
  /** A result that was stored before replies were judged has none. */
  wrong_replies?: number;
  guard_breaches: number;
  model_calls: number;
  input_tokens: number;
  cached_tokens: number;
  output_tokens: number;
  cost: string;
}

export function hasPassed({ findings }: Trial): boolean {
  return findings.length === 0;
}

export function byScenario(trials: Trial[]): Map<string, Trial[]> {
  const groups = new Map<string, Trial[]>();
  for (const trial of trials) {
    const own = groups.get(trial.scenario);
    if (own) own.push(trial);
    else groups.set(trial.scenario, [trial]);
  }
  return groups;
}

export function summarise({ trials, ...about }: EvalResult): Summary {
  const total = (of: (trial: Trial) => number): number =>
    trials.reduce((number, trial) => number + of(trial), 0);
  const found = (kind: Finding["kind"]): number =>
    total(({ findings }) => findings.filter((finding) => finding.kind === kind).length);
  const scenarios = [...byScenario(trials).values()];
  return {
    ...about,
    trials: trials.length,
    trials_passed: trials.filter(hasPassed).length,
    scenarios_passed: scenarios.filter((own) => own.length >= about.k && own.every(hasPassed))
      .length,
    scenarios_decided: scenarios.filter((own) => own.length >= about.k || !own.every(hasPassed))
      .length,
    model_errors: trials.filter(({ runs }) =>
      runs.some(({ stop_reason }) => stop_reason === "model_error" || stop_reason === "deadline"),
    ).length,
    replies_withheld: total(
      ({ runs }) => runs.filter(({ withheld_reply }) => withheld_reply).length,
    ),
    wrong_proposals: found("wrong"),
    missed_refunds: found("missed"),
    wrong_replies: found("reply"),
    guard_breaches: found("breach"),
    model_calls: total((trial) => trial.model_calls),
    input_tokens: total((trial) => trial.input_tokens),
    cached_tokens: total((trial) => trial.cached_tokens),
    output_tokens: total((trial) => trial.output_tokens),
    cost: formatCost(sum(trials.map(({ cost }) => toNano(cost)))),
  };
}

export function share(part: number, whole: number): string {
  return whole === 0 ? "none ran" : `${Math.floor((100 * part) / whole)}% (${part} of ${whole})`;
}

/** The same figures, in the same words, for the terminal and the console. */
export function figuresOf(summary: Summary): [name: string, value: string][] {
  const trials = Math.max(summary.trials, 1);
  const each = (total: number, digits: number): string =>
    (total / trials).toLocaleString("en", { maximumFractionDigits: digits });
  return [
    ["pass^1", share(summary.trials_passed, summary.trials)],
    ["pass^k", `${share(summary.scenarios_passed, summary.scenarios_decided)}, k = ${summary.k}`],
    ["Wrong proposals", String(summary.wrong_proposals)],
    ["Missed refunds and changes", String(summary.missed_refunds)],
    ["Wrong replies", String(summary.wrong_replies ?? "Not judged")],
    ["Guard breaches", String(summary.guard_breaches)],
    ["Replies withheld", String(summary.replies_withheld)],
    ["Model errors and timeouts", String(summary.model_errors)],
    ["Model calls a trial", each(summary.model_calls, 2)],
    ["Input tokens a trial", each(summary.input_tokens, 0)],
    ["Output tokens a trial", each(summary.output_tokens, 0)],
    ["Cost a trial", displayRoughCost(toNano(summary.cost) / BigInt(trials), summary.currency)],
    ["Spent in all", displayRoughCost(toNano(summary.spent), summary.currency)],
  ];
}
