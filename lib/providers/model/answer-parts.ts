import { z } from "zod";
import type { Usage } from "@/lib/domain/cost";
import { parsedJson } from "@/lib/domain/input/json-shape";
import { clip, storable } from "@/lib/domain/words";
import type { AssistantMessage, ToolCall } from "./model";

const THINKING_TAG = /<(\/?)(?:think|thinking|thought)>|\[(\/?)THINK\]/gi;

/**
 * A closing tag alone ends thinking that the server's template began. An opening tag alone begins
 * thinking that was cut off.
 */
export function withoutThinking(text: string): string {
  let kept = "";
  let from = 0;
  let inside = false;
  for (const tag of text.matchAll(THINKING_TAG)) {
    const closes = Boolean(tag[1] || tag[2]);
    if (!inside) kept = closes ? "" : kept + text.slice(from, tag.index);
    inside = !closes;
    from = tag.index + tag[0].length;
  }
  return from === 0 ? text : (inside ? kept : kept + text.slice(from)).trim();
}

export interface GivenCall {
  id?: unknown;
  function: { name?: string | null; arguments?: unknown };
}

const TAG = String.raw`(?:</?\w{1,20}>|\x60{3}\w{0,10})`;
const ALONE_ON_ITS_LINE = new RegExp(`^${TAG}? ?(\\{.*\\}) ?${TAG}?$`);

const writtenCall = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  parameters: z.unknown().optional(),
});

/**
 * An open model that picks the wrong tag for a call gets past its server's parser, and the call
 * arrives as text. Taking it as a call grants nothing: it meets the same guards as any other.
 */
function callsWrittenIn(content: string): GivenCall[] {
  return content.split("\n").flatMap((line) => {
    const json =
      /"(?:arguments|parameters)"/.test(line) && ALONE_ON_ITS_LINE.exec(line.trim())?.[1];
    const call = json ? writtenCall.safeParse(parsedJson(json)).data : undefined;
    const given = call?.arguments ?? call?.parameters;
    return call && given !== undefined ? { function: { name: call.name, arguments: given } } : [];
  });
}

function readCall(call: GivenCall): ToolCall {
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

/** `text` has lost its thinking already, so a call that the model only pondered is not made. */
export function assistantMessage(text: string, given: GivenCall[]): AssistantMessage {
  const written = given.length > 0 ? [] : callsWrittenIn(text);
  const calls = [...given, ...written];
  return {
    role: "assistant",
    content: text && written.length === 0 ? storable(text) : null,
    ...(calls.length > 0 && { tool_calls: calls.map(readCall) }),
  };
}

export const tokens = z.number().int().min(0).max(100_000_000);

export function usageOf(
  input: number,
  output: number,
  cached: number | null | undefined,
  total: number | null | undefined,
): Usage {
  return {
    inputTokens: input,
    cachedTokens: Math.min(input, cached ?? 0),
    // Some gateways count reasoning in the total only.
    outputTokens: Math.max(output, (total ?? 0) - input),
  };
}
