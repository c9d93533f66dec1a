import OpenAI from "openai";
import type { Config } from "@/lib/domain/config";
import { parsedJson } from "@/lib/domain/input/json-shape";
import { clip, storable } from "@/lib/domain/words";
import { checkDepth, mostAnswerBytes, Oversized, readBounded } from "./answer-limits";
import { CHAT_COMPLETIONS } from "./chat-completions";
import type { Dialect } from "./dialect";
import {
  badAnswer,
  type Diagnosis,
  diagnoseBody,
  diagnoseConnection,
  diagnoseStatus,
} from "./failures";
import type { Model, ModelApi, ModelFailure, ModelReply, ModelRequest } from "./model";
import { rememberQuirks } from "./quirks";
import { RESPONSES } from "./responses";

type ModelServer = { OPENAI_MODEL: string } & Partial<
  Pick<Config, "OPENAI_BASE_URL" | "OPENAI_API_KEY" | "OPENAI_API">
>;

const DIALECTS: Record<ModelApi, Dialect> = { chat: CHAT_COMPLETIONS, responses: RESPONSES };

/**
 * The client addresses and signs the call, but is not left to read the answer: it would read a body
 * of any length, and look for an error in one place only.
 */
async function post(
  client: OpenAI,
  path: string,
  body: object,
  signal: AbortSignal,
): Promise<Response> {
  let response: Response | undefined;
  const fetchAside: typeof fetch = async (url, init) => {
    response = await fetch(url, { ...init, signal });
    return new Response(null, { status: 204 });
  };
  await client.withOptions({ fetch: fetchAside }).post(path, { body, signal });
  return response as Response;
}

function readAnswer(dialect: Dialect, response: Response, text: string): ModelReply | Diagnosis {
  if (!response.ok) return diagnoseStatus(response, parsedJson(text), text);
  checkDepth(text);
  const body = parsedJson(text);
  const reply = dialect.read(body);
  if (!reply) return diagnoseBody(body);
  const { content, tool_calls: calls = [] } = reply.message;
  for (const json of [content ?? "", ...calls.map((call) => call.function.arguments)])
    checkDepth(json);
  return reply;
}

function diagnose(error: unknown, signal: AbortSignal): Diagnosis {
  const final = { mayHaveCost: true, retryAfterMs: null };
  if (signal.aborted) return { ...final, code: "timeout", message: "No answer came in time." };
  if (error instanceof Oversized) return { ...final, code: "oversized", message: error.message };
  return error instanceof OpenAI.APIConnectionError
    ? diagnoseConnection(error)
    : badAnswer((error as Error).message);
}

export function connectModel(server: ModelServer): Model {
  const { OPENAI_MODEL: name, OPENAI_API_KEY: apiKey, OPENAI_API: api = "chat" } = server;
  const baseURL = server.OPENAI_BASE_URL ?? "https://api.openai.com/v1";
  // No retries here: each attempt needs its own reservation.
  const client = new OpenAI({ baseURL, apiKey: apiKey ?? "none", maxRetries: 0, logLevel: "off" });
  const { hostname } = new URL(baseURL);
  const dialect = DIALECTS[api];
  const quirks = rememberQuirks(api);
  const safe = (text: string, length: number): string =>
    clip(storable(apiKey ? text.replaceAll(apiKey, "[key]") : text), length);

  async function send(body: object, request: ModelRequest): Promise<ModelReply | ModelFailure> {
    const { signal, maxOutputTokens } = request;
    let headerId: string | null = null;
    let answer: ModelReply | Diagnosis;
    try {
      const response = await post(client, dialect.path, body, signal);
      headerId = response.headers.get("x-request-id");
      const mostBytes = mostAnswerBytes(Buffer.byteLength(JSON.stringify(body)), maxOutputTokens);
      answer = readAnswer(dialect, response, await readBounded(response, mostBytes));
    } catch (error) {
      answer = diagnose(error, signal);
    }
    const id = headerId ?? ("kind" in answer ? answer.requestId : null);
    const requestId = id ? clip(storable(id), 200) : null;
    return "kind" in answer ? { ...answer, requestId } : { kind: "failure", ...answer, requestId };
  }

  return {
    name,
    scripted: /^scripted/i.test(name),
    throughOtherApi: () =>
      connectModel({ ...server, OPENAI_API: api === "chat" ? "responses" : "chat" }),
    async complete(request) {
      const known = quirks.known();
      const body = dialect.write(request, {
        name,
        hostname,
        has: (quirk) => known.includes(quirk),
      });
      const answer = await send(body, request);
      const adjusted = quirks.learn(request, known, answer);
      if (answer.kind === "reply") return answer;
      const failure = { ...answer, message: safe(answer.message, 300) };
      return adjusted ? { ...failure, code: "unsupported", retryAfterMs: 0 } : failure;
    },
  };
}
