import type { Step } from "@/lib/db/types";
import type { Limits } from "@/lib/desk/settings/schema";
import { SECOND_MS } from "@/lib/domain/clock";
import { displayCost, toNano, type Usage } from "@/lib/domain/cost";
import { sum } from "@/lib/domain/decimal";
import { displayMinor, limitFor } from "@/lib/domain/money";
import { count } from "@/lib/domain/words";
import { callsOf, isError } from "./journal";
import type { Ending, LiveRun } from "./live-run";

// Each limit is a small function that gives the run's ending, or null while there is room.

const modelSteps = (run: LiveRun): Step[] => run.steps.filter(({ kind }) => kind === "model");
const toolSteps = (run: LiveRun): Step[] => run.steps.filter(({ kind }) => kind === "tool");
const total = (numbers: number[]): number => numbers.reduce((a, b) => a + b, 0);
const beforeCall = (run: LiveRun): string => `Stopped before call ${modelSteps(run).length + 1}`;

export function timeLeftMs(run: LiveRun, now: Date): number {
  return run.startedAt.getTime() + run.settings.limits.seconds * SECOND_MS - now.getTime();
}

export function outOfTime({ settings }: LiveRun): Ending {
  return {
    reason: "deadline",
    detail: `Stopped at its time limit of ${count(settings.limits.seconds, "second")}.`,
  };
}

function deadline(run: LiveRun, now: Date): Ending | null {
  return timeLeftMs(run, now) > 0 ? null : outOfTime(run);
}

function breaker(run: LiveRun): Ending | null {
  const most = run.settings.limits.tool_errors;
  const latest = toolSteps(run).slice(-most);
  if (latest.length < most || !latest.every(isError)) return null;
  return { reason: "circuit_open", detail: `Stopped after ${count(most, "tool error")} in a row.` };
}

function resultBytes(run: LiveRun): Ending | null {
  const most = run.settings.limits.result_bytes;
  const bytes = total(toolSteps(run).map(({ result }) => Buffer.byteLength(result ?? "")));
  if (bytes <= most) return null;
  return {
    reason: "data_limit",
    detail: `${beforeCall(run)}: its tools returned ${count(bytes, "byte")}, over the limit of ${most.toLocaleString("en")}.`,
  };
}

function steps(run: LiveRun): Ending | null {
  const most = run.settings.limits.steps;
  return modelSteps(run).length < most
    ? null
    : {
        reason: "step_limit",
        detail: `${beforeCall(run)}: a run may make ${count(most, "model call")}.`,
      };
}

function tokens(run: LiveRun, worst: Usage): Ending | null {
  const most = run.settings.limits.tokens;
  const reached = total(
    [...modelSteps(run), worst].map((call) => call.inputTokens + call.outputTokens),
  );
  if (reached <= most) return null;
  return {
    reason: "token_limit",
    detail: `${beforeCall(run)}: it could have taken the run to ${count(reached, "token")}, over the limit of ${most.toLocaleString("en")}.`,
  };
}

function cost(run: LiveRun, worstNano: bigint): Ending | null {
  const budgetNano = toNano(run.settings.limits.cost);
  const reachedNano = sum(run.steps.map((step) => step.costNano)) + worstNano;
  if (reachedNano <= budgetNano) return null;
  const [reached, budget] = [reachedNano, budgetNano].map((nano) =>
    displayCost(nano, run.currency),
  );
  return {
    reason: "cost_limit",
    detail: `${beforeCall(run)}: it could have taken the run to ${reached}, over the ${budget} budget.`,
  };
}

export function limitBeforeModelCall(
  run: LiveRun,
  now: Date,
  worst: Usage,
  worstNano: bigint,
): Ending | null {
  return (
    deadline(run, now) ??
    breaker(run) ??
    resultBytes(run) ??
    steps(run) ??
    tokens(run, worst) ??
    cost(run, worstNano)
  );
}

export function limitBeforeAnyTool(run: LiveRun, now: Date): Ending | null {
  return deadline(run, now) ?? breaker(run) ?? resultBytes(run);
}

/** What code looks up before the first model call is not counted. */
export function callLimit(run: LiveRun, toolName: string): Ending | null {
  const { tool_calls: mostInAll, calls_per_tool: perTool } = run.settings.limits;
  const calls = callsOf(run.steps);
  if (calls.length >= mostInAll)
    return {
      reason: "call_limit",
      detail: `Stopped: a run may make ${count(mostInAll, "tool call")}.`,
    };
  const own = Object.hasOwn(perTool, toolName)
    ? perTool[toolName as keyof Limits["calls_per_tool"]]
    : undefined;
  const most = own ?? perTool.default ?? mostInAll;
  if (calls.filter(({ name }) => name === toolName).length < most) return null;
  return {
    reason: "call_limit",
    detail: `Stopped: a run may call ${own === undefined ? "one tool" : toolName} ${count(most, "time")}.`,
  };
}

export function writeLimit({ settings }: LiveRun, writes: number): Ending | null {
  const most = settings.limits.writes;
  return writes <= most
    ? null
    : { reason: "write_limit", detail: `Stopped: a run may make ${count(most, "write")}.` };
}

/** `asked` is all that the run would have asked to refund, with the write in hand. */
export function refundLimit(
  { settings }: LiveRun,
  asked: { amountMinor: bigint; currency: string }[],
): Ending | null {
  const { refunds: most, refund_total: totals } = settings.limits;
  if (asked.length > most)
    return {
      reason: "write_limit",
      detail: `Stopped: a run may request ${count(most, "refund")}.`,
    };
  for (const { currency } of asked) {
    const capMinor = limitFor(totals, currency);
    const reachedMinor = sum(
      asked.filter((refund) => refund.currency === currency).map((refund) => refund.amountMinor),
    );
    if (capMinor === null || reachedMinor <= capMinor) continue;
    const [reached, cap] = [reachedMinor, capMinor].map((minor) => displayMinor(minor, currency));
    return {
      reason: "write_limit",
      detail: `Stopped: the run's refunds would have come to ${reached}, over the limit of ${cap}.`,
    };
  }
  return null;
}
