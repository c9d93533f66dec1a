import { bodyOf, type Listening, listenOnLoopback } from "./loopback";

type Item = Record<string, unknown>;

interface SeenRequest extends Record<string, unknown> {
  input: Item[];
  tools?: Item[];
  include?: string[];
  text?: { format?: Item };
}

export interface ResponsesServer extends Listening {
  requests: SeenRequest[];
  env: { OPENAI_BASE_URL: string; OPENAI_MODEL: string; OPENAI_API: "responses" };
}

const FIELDS = [
  "model",
  "input",
  "tools",
  "include",
  "store",
  "text",
  "max_output_tokens",
  "reasoning",
];

function faultInItem(item: Item, index: number, input: Item[]): string | null {
  const pairs = (type: string): number =>
    input.filter((other) => other.type === type && other.call_id === item.call_id).length;
  if (item.type === "reasoning") {
    if (!item.encrypted_content) return `Item with id '${item.id}' not found.`;
    return input[index + 1]?.id ? null : `Item '${item.id}' lacks its required following item.`;
  }
  if (item.type === "function_call" || item.type === "function_call_output")
    return pairs("function_call") === 1 && pairs("function_call_output") === 1
      ? null
      : `Call ${item.call_id} needs one call and one output.`;
  const known = ["system", "developer", "user", "assistant"].includes(String(item.role));
  return known && item.content && !("tool_calls" in item) ? null : `Invalid input[${index}].`;
}

function faultIn(request: SeenRequest): string | null {
  const unknown = Object.keys(request).find((field) => !FIELDS.includes(field));
  if (unknown) return `Unknown parameter: '${unknown}'.`;
  if (request.tools?.some(({ name, strict }) => !name || typeof strict !== "boolean"))
    return "A tool needs its name and strict at the top.";
  const format = request.text?.format;
  if (format && !(format.name && format.schema)) return "text.format needs a name and a schema.";
  return request.input.map(faultInItem).find(Boolean) ?? null;
}

/**
 * A Responses server on loopback that stores nothing and speaks no other API. Each answer is laid
 * over a completed response, and the last one repeats.
 */
export async function startResponsesServer(answers: object[]): Promise<ResponsesServer> {
  const requests: SeenRequest[] = [];
  const server = await listenOnLoopback(async (request, response) => {
    const send = (status: number, body: object): void =>
      void response
        .writeHead(status, { "content-type": "application/json" })
        .end(JSON.stringify(body));
    const seen = JSON.parse(await bodyOf(request)) as SeenRequest;
    if (request.url !== "/v1/responses") return send(404, { detail: "Not Found" });
    const number = requests.push(seen);
    const message = faultIn(seen);
    if (message) return send(400, { error: { message, type: "invalid_request_error" } });
    send(200, {
      id: `resp_${number}`,
      object: "response",
      status: "completed",
      error: null,
      incomplete_details: null,
      output: [],
      usage: {
        input_tokens: 1000,
        input_tokens_details: { cached_tokens: 900 },
        output_tokens: 50,
        output_tokens_details: { reasoning_tokens: 20 },
        total_tokens: 1050,
      },
      ...(answers[number - 1] ?? answers.at(-1)),
    });
  });
  const env = { OPENAI_BASE_URL: `${server.url}/v1`, OPENAI_MODEL: "scripted" };
  return { ...server, requests, env: { ...env, OPENAI_API: "responses" } };
}
