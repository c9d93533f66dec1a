import type { ChatMessage, ToolSpec } from "@/lib/providers/model/model";
import { bodyOf, type Listening, listenOnLoopback } from "./loopback";

export interface SeenRequest extends Record<string, unknown> {
  messages: ChatMessage[];
  tools?: ToolSpec[];
}

export interface Turn {
  text?: string;
  /** Arguments given as a string are sent as they are, broken or not. */
  calls?: [name: string, args?: object | string][];
  /** Null leaves it out. By default, a token for every four bytes. */
  usage?: { input: number; output: number; cached?: number } | null;
  finish?: string;
  /** Sent in place of a completion. */
  raw?: { status?: number; headers?: Record<string, string>; body: unknown };
}

/** A list repeats its last turn. A function gets the request and its number, from 1. */
export type Script = Turn[] | ((request: SeenRequest, number: number) => Turn | Promise<Turn>);

export interface ModelServer extends Listening {
  requests: SeenRequest[];
  env: { OPENAI_BASE_URL: string; OPENAI_MODEL: string };
}

function completion(
  { text, calls = [], usage, finish }: Turn,
  number: number,
  requestBytes: number,
): object {
  const toolCalls = calls.map(([name, args = {}], index) => ({
    id: `call_${number}_${index}`,
    type: "function",
    function: { name, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const { input, output, cached = 0 } = usage ?? { input: Math.ceil(requestBytes / 4), output: 30 };
  return {
    id: `chatcmpl-${number}`,
    object: "chat.completion",
    choices: [
      {
        index: 0,
        finish_reason: finish ?? (calls.length > 0 ? "tool_calls" : "stop"),
        message: {
          role: "assistant",
          content: text ?? null,
          ...(calls.length > 0 && { tool_calls: toolCalls }),
        },
      },
    ],
    ...(usage !== null && {
      usage: {
        prompt_tokens: input,
        completion_tokens: output,
        total_tokens: input + output,
        prompt_tokens_details: { cached_tokens: cached },
      },
    }),
  };
}

/**
 * A scripted Chat Completions server on loopback. `requests` holds every call that really reached
 * it.
 */
export async function startModelServer(script: Script): Promise<ModelServer> {
  const requests: SeenRequest[] = [];
  const server = await listenOnLoopback(async (request, response) => {
    const body = await bodyOf(request);
    if (!body) return void response.end();
    const seen = JSON.parse(body) as SeenRequest;
    const number = requests.push(seen);
    const turn = Array.isArray(script)
      ? (script[number - 1] ?? script.at(-1) ?? {})
      : await script(seen, number);
    const {
      status = 200,
      headers,
      body: answer,
    } = turn.raw ?? { body: completion(turn, number, Buffer.byteLength(body)) };
    response.writeHead(status, {
      "content-type": "application/json",
      "x-request-id": `req_${number}`,
      ...headers,
    });
    response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
  });
  return {
    ...server,
    requests,
    env: { OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_MODEL: "scripted" },
  };
}
