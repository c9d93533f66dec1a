import { z } from "zod";
import { assistantMessage, tokens, usageOf, withoutThinking } from "./answer-parts";
import type { Addressee, Dialect } from "./dialect";
import type { ChatMessage, ModelReply, ModelRequest, ToolSpec } from "./model";

function writeMessage(message: ChatMessage, to: Addressee): object {
  if (message.role !== "assistant") return message;
  const { replay, ...written } = message;
  return {
    ...written,
    ...(replay?.parts && { content: replay.parts }),
    // Earlier runs, code and staff wrote with no reasoning. One space is the least that passes.
    ...(to.has("wants_reasoning") && { reasoning_content: written.reasoning_content || " " }),
  };
}

function writeTool(tool: ToolSpec, to: Addressee): object {
  const { parameters, ...named } = tool.function;
  const takesNothing = Object.keys(parameters.properties ?? {}).length === 0;
  return takesNothing && to.has("no_empty_parameters") ? { ...tool, function: named } : tool;
}

/** Signed reasoning is good only at the provider that wrote it, and OpenRouter may pick another. */
function pinnedProvider({ messages, extraParameters }: ModelRequest): object | undefined {
  const [name] = messages.flatMap(
    (said) => (said.role === "assistant" && said.replay?.provider) || [],
  );
  if (!name) return undefined;
  const own = extraParameters.provider as object | undefined;
  return { provider: { ...own, order: [name], allow_fallbacks: false } };
}

function write(request: ModelRequest, to: Addressee): object {
  const { messages, tools, responseSchema, maxOutputTokens, maxTokensField } = request;
  // OpenAI's reasoning models refuse the old field, and Ollama ignores the new one.
  const usualField = /(^|\.)(openai\.com|azure\.com)$/.test(to.hostname)
    ? "max_completion_tokens"
    : "max_tokens";
  return {
    ...request.extraParameters,
    ...pinnedProvider(request),
    model: to.name,
    messages: messages.map((message) => writeMessage(message, to)),
    ...(tools.length > 0 && { tools: tools.map((tool) => writeTool(tool, to)) }),
    ...(responseSchema &&
      !to.has("no_schema") && {
        response_format: { type: "json_schema", json_schema: { ...responseSchema, strict: true } },
      }),
    [maxTokensField === "auto" ? usualField : maxTokensField]: maxOutputTokens,
  };
}

const usageSchema = z.object({
  prompt_tokens: tokens.min(1),
  completion_tokens: tokens,
  total_tokens: tokens.nullish(),
  prompt_tokens_details: z.object({ cached_tokens: tokens.nullish() }).nullish(),
  completion_tokens_details: z.object({ reasoning_tokens: tokens }).nullish().catch(null),
});

const callSchema = z.looseObject({
  id: z.unknown().optional(),
  function: z.object({ name: z.string().nullish(), arguments: z.unknown().optional() }),
});

const partSchema = z.looseObject({ type: z.string().optional(), text: z.string().optional() });

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.looseObject({
    content: z.union([z.string(), z.array(partSchema)]).nullish(),
    refusal: z.string().nullish(),
    tool_calls: z.array(callSchema).nullish(),
  }),
});

const bodySchema = z.object({
  id: z.string().nullish().catch(null),
  provider: z.string().max(100).optional().catch(undefined),
  choices: z.tuple([choiceSchema], z.unknown()),
  usage: usageSchema.nullish().catch(null),
});

function isThinking({ type = "" }: z.infer<typeof partSchema>): boolean {
  return /think|reason/.test(type);
}

/** Reads the body as the many servers that claim the format really write it. */
function read(body: unknown): ModelReply | null {
  const { data } = bodySchema.safeParse(body);
  if (!data || data.choices[0].finish_reason === "error") return null;
  const { usage } = data;
  const { finish_reason: finish, message } = data.choices[0];
  const { content, refusal, tool_calls: calls, annotations: _a, replay: _r, ...extras } = message;
  const parts = Array.isArray(content) ? content : [{ text: content ?? "" }];
  const given = parts.map((part) => (isThinking(part) ? "" : (part.text ?? ""))).join("");
  const text = withoutThinking(given);
  const replay = {
    parts: parts.some(isThinking) ? parts : undefined,
    provider: extras.reasoning_details ? data.provider : undefined,
  };
  const signsOfThought = [
    text !== given,
    replay.parts,
    extras.reasoning_content,
    extras.reasoning,
    usage?.completion_tokens_details?.reasoning_tokens,
    (usage?.total_tokens ?? 0) > (usage ? usage.prompt_tokens + usage.completion_tokens : 0),
  ];
  const declined = refusal || finish === "content_filter";
  return {
    kind: "reply",
    message: {
      ...Object.fromEntries(Object.entries(extras).filter(([, value]) => value !== null)),
      ...assistantMessage(text, calls ?? []),
      ...((replay.parts || replay.provider) && { replay }),
    },
    ending: declined ? "refused" : finish === "length" ? "cut_off" : "finished",
    thought: signsOfThought.some(Boolean),
    usage: usage
      ? usageOf(
          usage.prompt_tokens,
          usage.completion_tokens,
          usage.prompt_tokens_details?.cached_tokens,
          usage.total_tokens,
        )
      : null,
    requestId: data.id ?? null,
  };
}

export const CHAT_COMPLETIONS: Dialect = { path: "/chat/completions", write, read };
