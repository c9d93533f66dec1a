import { z } from "zod";
import type { Usage } from "@/lib/domain/cost";
import { clip, storable } from "@/lib/domain/words";
import type { AssistantMessage, ModelFailure, ModelReply, ToolCall } from "./model";

const TAG = String.raw`(?:</?\w{1,20}>|\x60{3}\w{0,10})`;
const ALONE_ON_ITS_LINE = new RegExp(`^${TAG}? ?(\\{.*\\}) ?${TAG}?$`);

const writtenCall = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

function parsed(line: string): unknown {
  try {
    return JSON.parse(ALONE_ON_ITS_LINE.exec(line.trim())?.[1] ?? "");
  } catch {
    return null;
  }
}

/**
 * An open model that picks the wrong tag for a call gets past its server's parser, and the call
 * arrives as text. Taking it as a call grants nothing: it meets the same guards as any other.
 */
function callsWrittenIn(content: string): { function: { name: string; arguments: unknown } }[] {
  return content.split("\n").flatMap((line) => {
    const call = writtenCall.safeParse(parsed(line)).data;
    const given = call?.arguments ?? call?.parameters;
    return call && given !== undefined ? { function: { name: call.name, arguments: given } } : [];
  });
}

const tokens = z.number().int().min(0).max(100_000_000);

const usageSchema = z.object({
  prompt_tokens: tokens.min(1),
  completion_tokens: tokens,
  total_tokens: tokens.nullish(),
  prompt_tokens_details: z.object({ cached_tokens: tokens.nullish() }).nullish(),
});

const callSchema = z.looseObject({
  id: z.unknown().optional(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }),
});

const textParts = z
  .array(z.object({ text: z.string().optional() }))
  .transform((parts) => parts.map((part) => part.text ?? "").join(""));

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.looseObject({
    content: z.union([z.string(), textParts]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const bodySchema = z.object({
  id: z.string().nullish().catch(null),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: z.unknown().optional(),
});

const errorSchema = z.object({
  error: z.object({ message: z.string().optional(), code: z.unknown().optional() }),
});

function readUsage(given: unknown): Usage | null {
  const { data: usage } = usageSchema.safeParse(given);
  if (!usage) return null;
  return {
    inputTokens: usage.prompt_tokens,
    cachedTokens: Math.min(usage.prompt_tokens, usage.prompt_tokens_details?.cached_tokens ?? 0),
    // Some gateways count reasoning in the total only.
    outputTokens: Math.max(
      usage.completion_tokens,
      (usage.total_tokens ?? 0) - usage.prompt_tokens,
    ),
  };
}

function readCall(call: z.infer<typeof callSchema>): ToolCall {
  const given = call.function.arguments;
  return {
    ...call,
    id: typeof call.id === "string" ? storable(call.id) : "",
    type: "function",
    function: {
      name: clip(storable(call.function.name ?? ""), 64),
      arguments:
        (typeof given === "string" ? storable(given).trim() : JSON.stringify(given ?? {})) || "{}",
    },
  };
}

// A 200 proves nothing: gateways put errors, and proxies put HTML, in its body.
function notACompletion(body: unknown, requestId: string | null): ModelFailure {
  const error = errorSchema.safeParse(body).data?.error;
  const noCredit = error?.code === 402 || error?.code === "insufficient_quota";
  return {
    kind: "failure",
    code: noCredit ? "no_credit" : "bad_answer",
    message: error?.message ?? "The answer was not a chat completion.",
    mayHaveCost: !noCredit,
    retryAfterMs: noCredit ? null : 500,
    requestId,
  };
}

/** Reads a Chat Completions body as the many servers that claim the format really write it. */
export function readCompletion(
  body: unknown,
  headerRequestId: string | null,
): ModelReply | ModelFailure {
  const { data } = bodySchema.safeParse(body);
  if (!data || data.choices[0].finish_reason === "error")
    return notACompletion(body, headerRequestId);
  const { finish_reason: finish, message: given } = data.choices[0];
  const { content, refusal, tool_calls: parsed, annotations: _annotations, ...extras } = given;
  const written = parsed?.length ? [] : callsWrittenIn(content ?? "");
  const calls = written.length > 0 ? written : parsed;
  const message: AssistantMessage = {
    ...Object.fromEntries(Object.entries(extras).filter(([, value]) => value !== null)),
    role: "assistant",
    content: content && written.length === 0 ? storable(content) : null,
    ...(calls?.length ? { tool_calls: calls.map(readCall) } : {}),
  };
  const requestId = headerRequestId ?? data.id;
  return {
    kind: "reply",
    message,
    ending:
      refusal || finish === "content_filter"
        ? "refused"
        : finish === "length"
          ? "cut_off"
          : "finished",
    usage: readUsage(data.usage),
    requestId: requestId ? clip(storable(requestId), 200) : null,
  };
}
