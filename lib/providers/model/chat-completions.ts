import OpenAI from "openai";
import type { ChatCompletionCreateParamsNonStreaming } from "openai/resources/chat/completions";
import { clip, storable } from "@/lib/domain/words";
import { readCompletion } from "./completion-body";
import type { Model, ModelFailure } from "./model";

export interface ModelServer {
  name: string;
  baseUrl?: string;
  apiKey?: string;
}

const DEFAULT_BACKOFF_MS = 500;
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CERT|bad port/;

type Diagnosis = Pick<ModelFailure, "code" | "mayHaveCost" | "retryAfterMs">;

function causes(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return `${(error as NodeJS.ErrnoException).code ?? error.message} ${causes(error.cause)}`.trim();
}

function retryAfterMs(headers: Headers | undefined): number {
  const header = headers?.get("retry-after") ?? "";
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return waitMs >= 0 ? waitMs : DEFAULT_BACKOFF_MS;
}

function diagnose(error: unknown): Diagnosis {
  if (error instanceof OpenAI.APIConnectionError) {
    return {
      code: "unreachable",
      mayHaveCost: !NEVER_SENT.test(causes(error)),
      retryAfterMs: DEFAULT_BACKOFF_MS,
    };
  }
  if (!(error instanceof OpenAI.APIError) || error.status === undefined)
    return { code: "bad_answer", mayHaveCost: true, retryAfterMs: DEFAULT_BACKOFF_MS };
  const { status, code, type, headers } = error;
  if (status === 402 || [code, type].includes("insufficient_quota"))
    return { code: "no_credit", mayHaveCost: false, retryAfterMs: null };
  if (status === 429)
    return { code: "rate_limited", mayHaveCost: false, retryAfterMs: retryAfterMs(headers) };
  if (status === 401 || status === 403)
    return { code: "bad_key", mayHaveCost: false, retryAfterMs: null };
  if (status >= 500 || status === 408 || status === 409)
    return { code: "server_error", mayHaveCost: true, retryAfterMs: retryAfterMs(headers) };
  return { code: "rejected", mayHaveCost: false, retryAfterMs: null };
}

export function chatCompletionsModel({
  name,
  baseUrl = "https://api.openai.com/v1",
  apiKey,
}: ModelServer): Model {
  // No retries here: each attempt needs its own reservation.
  const client = new OpenAI({
    baseURL: baseUrl,
    apiKey: apiKey ?? "none",
    maxRetries: 0,
    logLevel: "off",
  });
  // OpenAI's reasoning models refuse the old field, and Ollama ignores the new one.
  const usualField = /(^|\.)(openai\.com|azure\.com)$/.test(new URL(baseUrl).hostname)
    ? "max_completion_tokens"
    : "max_tokens";
  const safe = (message: string): string =>
    clip(storable(apiKey ? message.replaceAll(apiKey, "[key]") : message), 300);
  return {
    name,
    scripted: /^scripted/i.test(name),
    async complete(request) {
      const { messages, tools, responseSchema, maxOutputTokens, maxTokensField } = request;
      const { extraParameters, signal } = request;
      const body = {
        ...extraParameters,
        model: name,
        messages,
        ...(tools.length > 0 && { tools }),
        ...(responseSchema && {
          response_format: {
            type: "json_schema",
            json_schema: { ...responseSchema, strict: true },
          },
        }),
        [maxTokensField === "auto" ? usualField : maxTokensField]: maxOutputTokens,
      } as ChatCompletionCreateParamsNonStreaming;
      try {
        const { data, request_id: requestId } = await client.chat.completions
          .create(body, { signal })
          .withResponse();
        const answer = readCompletion(data, requestId);
        return answer.kind === "failure" ? { ...answer, message: safe(answer.message) } : answer;
      } catch (error) {
        const requestId = (error instanceof OpenAI.APIError && error.requestID) || null;
        if (signal.aborted)
          return {
            kind: "failure",
            code: "timeout",
            message: "No answer came in time.",
            mayHaveCost: true,
            retryAfterMs: null,
            requestId,
          };
        const message =
          error instanceof OpenAI.APIConnectionError ? causes(error) : (error as Error).message;
        return { kind: "failure", ...diagnose(error), message: safe(message), requestId };
      }
    },
  };
}
