import type { Config } from "@/lib/domain/config";
import type { Usage } from "@/lib/domain/cost";

export type ModelApi = Config["OPENAI_API"];

export const API_NAMES: Record<ModelApi, string> = {
  chat: "Chat Completions",
  responses: "Responses",
};

export interface ToolCall {
  id: string;
  type: "function";
  function: { name: string; arguments: string };
}

/**
 * Keeps whatever else the server sent, since some refuse a history without their own signatures and
 * reasoning.
 */
export interface AssistantMessage {
  role: "assistant";
  content: string | null;
  tool_calls?: ToolCall[];
  reasoning_content?: unknown;
  /** What only goes back to the server: its content parts, its output items, who served it. */
  replay?: { parts?: object[]; items?: object[]; provider?: string };
}

export type ChatMessage =
  | { role: "system" | "user"; content: string }
  | AssistantMessage
  | { role: "tool"; tool_call_id: string; content: string };

export interface ToolSpec {
  type: "function";
  function: { name: string; description: string; parameters: Record<string, unknown> };
}

export interface ModelRequest {
  messages: ChatMessage[];
  tools: ToolSpec[];
  /** Asks for the answer as JSON of this shape. A server may ignore it, so callers check. */
  responseSchema?: { name: string; schema: Record<string, unknown> };
  maxOutputTokens: number;
  maxTokensField: "auto" | "max_tokens" | "max_completion_tokens";
  extraParameters: Record<string, unknown>;
  signal: AbortSignal;
}

export interface ModelReply {
  kind: "reply";
  message: AssistantMessage;
  /** `cut_off`: the output cap ended it. `refused`: the model or its filter declined. */
  ending: "finished" | "cut_off" | "refused";
  /** The model reasoned first, which counts towards the output cap. */
  thought?: boolean;
  /** Null when the server did not say. */
  usage: Usage | null;
  requestId: string | null;
}

export interface ModelFailure {
  kind: "failure";
  code:
    | "unreachable"
    | "timeout"
    | "rate_limited"
    | "no_credit"
    | "bad_key"
    | "not_found"
    | "rejected"
    // The server refused a part that the call can do without. The next attempt allows for that.
    | "unsupported"
    | "oversized"
    | "stopped"
    | "server_error"
    | "bad_answer";
  /** For staff. Never holds the key. */
  message: string;
  /** False only when the server certainly did no paid work. */
  mayHaveCost: boolean;
  /** Null when trying again cannot help. */
  retryAfterMs: number | null;
  requestId: string | null;
}

export interface Model {
  name: string;
  /** A script, not a language model. Its runs are labelled wherever they show. */
  scripted: boolean;
  /** The same model at the same server, for the connection test. */
  throughOtherApi?(): Model;
  /** One attempt, with no retry. Never throws. */
  complete(request: ModelRequest): Promise<ModelReply | ModelFailure>;
}
