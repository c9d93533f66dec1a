import { z } from "zod";
import { assistantMessage, tokens, usageOf, withoutThinking } from "./answer-parts";
import type { Addressee, Dialect } from "./dialect";
import type { AssistantMessage, ChatMessage, ModelReply, ModelRequest, ToolCall } from "./model";

const partSchema = z.object({ type: z.string(), text: z.string().optional() });

const itemSchema = z.looseObject({
  type: z.string(),
  phase: z.string().nullish(),
  content: z.array(partSchema).nullish(),
  name: z.string().nullish(),
});

type Item = z.infer<typeof itemSchema>;

function callItem({ id, function: called }: ToolCall): object {
  return { type: "function_call", call_id: id, ...called };
}

/**
 * The server keeps nothing, so its output goes back to it whole and in order. The calls are the
 * journal's, whose ids are distinct and whose arguments parse.
 */
function assistantItems({ content, tool_calls: calls = [], replay }: AssistantMessage): object[] {
  const items = (replay?.items ?? []) as Item[];
  const slots = items.filter(({ type }) => type === "function_call");
  // A bare reasoning item only points into the server's store, and the items after it point to it.
  const complete = items.every(
    (item) => item.type !== "reasoning" || item.encrypted_content || item.content?.length,
  );
  if (items.length === 0 || !complete || slots.length !== calls.length)
    return [...(content ? [{ role: "assistant", content }] : []), ...calls.map(callItem)];
  return items.map((item) => {
    const call = calls[slots.indexOf(item)];
    return call ? { ...item, ...callItem(call) } : item;
  });
}

function inputItems(message: ChatMessage): object[] {
  if (message.role === "assistant") return assistantItems(message);
  return message.role === "tool"
    ? [{ type: "function_call_output", call_id: message.tool_call_id, output: message.content }]
    : [message];
}

function write(request: ModelRequest, to: Addressee): object {
  const { messages, tools, responseSchema, extraParameters } = request;
  const format = !to.has("no_schema") &&
    responseSchema && { type: "json_schema", ...responseSchema, strict: true };
  return {
    // By default this API keeps every conversation at the provider.
    store: false,
    ...(!to.has("no_encrypted_reasoning") && { include: ["reasoning.encrypted_content"] }),
    ...extraParameters,
    model: to.name,
    input: messages.flatMap(inputItems),
    // Here tools are strict by default, which would make every optional argument required.
    ...(tools.length > 0 && {
      tools: tools.map((tool) => ({ type: "function", ...tool.function, strict: false })),
    }),
    ...(format && { text: { ...(extraParameters.text as object | undefined), format } }),
    max_output_tokens: request.maxOutputTokens,
  };
}

const usageSchema = z.object({
  input_tokens: tokens.min(1),
  output_tokens: tokens,
  total_tokens: tokens.nullish(),
  input_tokens_details: z.object({ cached_tokens: tokens.nullish() }).nullish(),
  output_tokens_details: z.object({ reasoning_tokens: tokens }).nullish().catch(null),
});

const bodySchema = z.object({
  id: z.string().nullish().catch(null),
  status: z.enum(["completed", "incomplete"]).nullish(),
  error: z.null().optional(),
  incomplete_details: z.object({ reason: z.string().nullish() }).nullish(),
  output: z.array(itemSchema),
  usage: usageSchema.nullish().catch(null),
});

function textOf({ content }: Item): string {
  return (content ?? [])
    .map(({ type, text }) => (/reason/.test(type) ? "" : (text ?? "")))
    .join("");
}

/** What is stored to send back. A call's own words are in `tool_calls` already. */
function kept(item: Item): object[] {
  const { arguments: _arguments, call_id: _id, name: _name, ...call } = item;
  if (item.type === "function_call") return [call];
  if (item.type !== "message") return item.type === "reasoning" ? [item] : [];
  const text = withoutThinking(textOf(item));
  return [{ ...item, content: [{ type: "output_text", text, annotations: [] }] }];
}

function read(body: unknown): ModelReply | null {
  const { data } = bodySchema.safeParse(body);
  if (!data) return null;
  const { output, usage } = data;
  const messages = output.filter(({ type }) => type === "message");
  const calls = output
    .filter(({ type }) => type === "function_call")
    .map(({ call_id: id, name, arguments: given }) => ({
      id,
      function: { name, arguments: given },
    }));
  // Commentary is the model talking as it works, and no answer.
  const given = messages
    .filter(({ phase }) => phase !== "commentary")
    .map(textOf)
    .join("\n");
  const text = withoutThinking(given);
  const declined =
    data.incomplete_details?.reason === "content_filter" ||
    messages.some(({ content }) => content?.some(({ type }) => type === "refusal"));
  const unfinished = [data, ...output].some(({ status }) => status === "incomplete");
  return {
    kind: "reply",
    message: {
      ...assistantMessage(text, calls),
      ...(calls.length > 0 && { replay: { items: output.flatMap(kept) } }),
    },
    ending: declined ? "refused" : unfinished ? "cut_off" : "finished",
    thought:
      text !== given ||
      output.some(({ type }) => type === "reasoning") ||
      Boolean(usage?.output_tokens_details?.reasoning_tokens),
    usage: usage
      ? usageOf(
          usage.input_tokens,
          usage.output_tokens,
          usage.input_tokens_details?.cached_tokens,
          usage.total_tokens,
        )
      : null,
    requestId: data.id ?? null,
  };
}

export const RESPONSES: Dialect = { path: "/responses", write, read };
