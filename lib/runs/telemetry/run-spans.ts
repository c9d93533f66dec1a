import type { Run, Step } from "@/lib/db/types";
import { later } from "@/lib/domain/clock";
import { formatCost } from "@/lib/domain/cost";

/**
 * OpenTelemetry's GenAI conventions are not yet stable, so their names stand here and nowhere else.
 */
const GEN_AI = {
  operation: "gen_ai.operation.name",
  provider: "gen_ai.provider.name",
  agent: "gen_ai.agent.name",
  conversation: "gen_ai.conversation.id",
  model: "gen_ai.request.model",
  inputTokens: "gen_ai.usage.input_tokens",
  cachedTokens: "gen_ai.usage.cache_read.input_tokens",
  outputTokens: "gen_ai.usage.output_tokens",
  tool: "gen_ai.tool.name",
  toolCall: "gen_ai.tool.call.id",
  toolArguments: "gen_ai.tool.call.arguments",
  toolResult: "gen_ai.tool.call.result",
  inputMessages: "gen_ai.input.messages",
  outputMessages: "gen_ai.output.messages",
  invokeAgent: "invoke_agent",
  chat: "chat",
  executeTool: "execute_tool",
} as const;

const AGENT_NAME = "refund-desk";
/** The conventions name the protocol, which is Chat Completions whoever serves it. */
const PROVIDER = "openai";

export interface PlannedSpan {
  name: string;
  /** A call to another service, not work of our own. */
  outbound: boolean;
  startedAt: Date;
  endedAt: Date;
  errorType: string | null;
  attributes: Record<string, string | number | boolean | undefined>;
}

function messages(role: string, content: string, more: object = {}): string {
  return JSON.stringify([{ role, parts: [{ type: "text", content }], ...more }]);
}

/** `customerText` is null unless text may leave the desk. */
export function runSpan(run: Run, customerText: string | null): PlannedSpan {
  return {
    name: `${GEN_AI.invokeAgent} ${AGENT_NAME}`,
    outbound: false,
    startedAt: run.startedAt ?? run.createdAt,
    endedAt: run.endedAt ?? run.createdAt,
    errorType: ["model_error", "circuit_open", "interrupted"].includes(run.stopReason ?? "")
      ? run.stopReason
      : null,
    attributes: {
      [GEN_AI.operation]: GEN_AI.invokeAgent,
      [GEN_AI.provider]: PROVIDER,
      [GEN_AI.agent]: AGENT_NAME,
      [GEN_AI.conversation]: run.conversationId,
      [GEN_AI.model]: run.model ?? undefined,
      [GEN_AI.inputTokens]: run.inputTokens,
      [GEN_AI.outputTokens]: run.outputTokens,
      "refund_desk.run.id": run.id,
      "refund_desk.run.mode": run.mode,
      "refund_desk.run.stop_reason": run.stopReason ?? undefined,
      "refund_desk.run.scripted": run.scripted,
      "refund_desk.cost": formatCost(run.costNano),
      "refund_desk.cost.currency": run.currency,
      "refund_desk.cost.estimated": run.costEstimated,
      ...(customerText !== null && {
        [GEN_AI.inputMessages]: messages("user", customerText),
        [GEN_AI.outputMessages]: run.reply
          ? messages("assistant", run.reply, { finish_reason: run.stopReason })
          : undefined,
      }),
    },
  };
}

export function stepSpan(run: Run, step: Step, withText: boolean): PlannedSpan {
  const times = { startedAt: step.startedAt, endedAt: later(step.startedAt, step.durationMs) };
  if (step.kind === "model") {
    return {
      ...times,
      name: `${GEN_AI.chat} ${run.model ?? ""}`.trim(),
      outbound: true,
      errorType: step.outcome === "ok" ? null : step.outcome,
      attributes: {
        [GEN_AI.operation]: GEN_AI.chat,
        [GEN_AI.provider]: PROVIDER,
        [GEN_AI.conversation]: run.conversationId,
        [GEN_AI.model]: run.model ?? undefined,
        [GEN_AI.inputTokens]: step.inputTokens,
        [GEN_AI.cachedTokens]: step.cachedTokens,
        [GEN_AI.outputTokens]: step.outputTokens,
        "refund_desk.provider_request.id": step.providerRequestId ?? undefined,
        "refund_desk.cost": formatCost(step.costNano),
      },
    };
  }
  return {
    ...times,
    name: `${GEN_AI.executeTool} ${step.name}`,
    outbound: false,
    errorType: step.outcome === "error" ? "tool_error" : null,
    attributes: {
      [GEN_AI.operation]: GEN_AI.executeTool,
      [GEN_AI.tool]: step.name ?? undefined,
      [GEN_AI.toolCall]: step.callId ?? undefined,
      "refund_desk.tool.outcome": step.outcome ?? undefined,
      "refund_desk.refund.id": step.refundId ?? undefined,
      ...(withText && {
        [GEN_AI.toolArguments]: step.arguments ?? undefined,
        [GEN_AI.toolResult]: step.result ?? undefined,
      }),
    },
  };
}
