import type { Step } from "@/lib/db/types";
import { costOf, type Prices, type Usage } from "@/lib/domain/cost";
import type { AssistantMessage, ModelFailure, ModelReply } from "@/lib/providers/model/model";
import type { LiveRun } from "@/lib/runs/live-run";
import { parseArguments } from "@/lib/runs/tool-arguments";
import type { Answered } from "./turns";

function outcomeOf({ message, ending, usage }: ModelReply, capTokens: number): Answered {
  const outputTokens = usage?.outputTokens ?? 0;
  const calls = message.tool_calls ?? [];
  if (outputTokens > capTokens) return "overran";
  if (ending === "refused") return "declined";
  // vLLM reports a call that the cap cut short as a finished one.
  if (
    ending === "cut_off" ||
    (outputTokens === capTokens && calls.some((call) => !parseArguments(call.function.arguments)))
  )
    return "cut_off";
  return calls.length > 0 || message.content?.trim() ? "ok" : "empty";
}

/**
 * Servers send empty, missing and repeated call ids. Nine letters and digits suit the strictest of
 * them.
 */
function withDistinctIds(message: AssistantMessage, run: LiveRun): AssistantMessage {
  const used = new Set(run.steps.map(({ callId }) => callId));
  const calls = message.tool_calls?.map((call, index) => {
    const minted = `c${String(run.steps.length).padStart(4, "0")}${String(index).padStart(4, "0")}`;
    const id = /^[!-~]{1,200}$/.test(call.id) && !used.has(call.id) ? call.id : minted;
    used.add(id);
    return { ...call, id };
  });
  return { ...message, tool_calls: calls };
}

/**
 * What a call is charged: its receipt, nothing if it certainly did no work, and otherwise all that
 * was reserved.
 */
export function receiptOf(
  run: LiveRun,
  answer: ModelReply | ModelFailure,
  worst: Usage,
  prices: Prices,
): Partial<Step> {
  const estimated = { charge: "estimated", ...worst, costNano: costOf(worst, prices) } as const;
  const providerRequestId = answer.requestId;
  if (answer.kind === "failure") {
    const { code, message, mayHaveCost } = answer;
    return {
      ...(mayHaveCost ? estimated : { charge: "released" }),
      outcome: code,
      result: JSON.stringify({ error: { code, message } }),
      providerRequestId,
    };
  }
  return {
    ...(answer.usage
      ? { charge: "charged", ...answer.usage, costNano: costOf(answer.usage, prices) }
      : estimated),
    outcome: outcomeOf(answer, worst.outputTokens),
    result: JSON.stringify(withDistinctIds(answer.message, run)),
    providerRequestId,
  };
}
