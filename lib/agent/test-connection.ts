import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { SECOND_MS } from "@/lib/domain/clock";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { count } from "@/lib/domain/words";
import type {
  ChatMessage,
  Model,
  ModelFailure,
  ModelReply,
  ToolSpec,
} from "@/lib/providers/model/model";
import { parseArguments } from "@/lib/runs/tool-arguments";
import { FAILURES, requestOptions } from "./call-model";
import { withTimeLimit } from "./time-limit";

const ADVICE: Record<ModelFailure["code"], string> = {
  unreachable: "Check OPENAI_BASE_URL, and that the server is running.",
  timeout: "Raise the run's time limit, or use a faster model.",
  rate_limited: "Try again in a moment.",
  no_credit: "Add credit at the provider.",
  bad_key: "Check OPENAI_API_KEY.",
  rejected: "Check OPENAI_MODEL, the output cap's field and any extra parameters.",
  server_error: "Check that the server has tool calls switched on.",
  bad_answer: "Check OPENAI_BASE_URL, which usually ends in /v1.",
};

const LOOK_UP: ToolSpec = {
  type: "function",
  function: {
    name: "get_order",
    description: "Look up an order.",
    parameters: {
      type: "object",
      properties: { order_id: { type: "string" } },
      required: ["order_id"],
    },
  },
};

function problem(message: string): Refusal {
  return refuse("unavailable", "connection_failed", message);
}

async function ask(
  desk: Desk,
  model: Model,
  settings: Settings,
  messages: ChatMessage[],
): Promise<Result<ModelReply>> {
  const options = requestOptions(settings);
  const answer = await withTimeLimit(
    desk.clock,
    settings.limits.seconds * SECOND_MS,
    null,
    (signal) => model.complete({ messages, tools: [LOOK_UP], ...options, signal }),
  );
  const call =
    messages.length === 1 ? "The first call" : "The call that returned the tool's result";
  if (answer.kind === "failure")
    return problem(
      `${call} failed: ${FAILURES[answer.code]} (${answer.message}). ${ADVICE[answer.code]}`,
    );
  if ((answer.usage?.outputTokens ?? 0) > options.maxOutputTokens)
    return problem("The server wrote past the output cap. Choose the other field for it.");
  return answer.ending === "cut_off"
    ? problem(
        `${call} was cut short by the output cap. Raise it: a model's reasoning counts towards it.`,
      )
    : ok(answer);
}

/**
 * One tool round trip with the saved settings: two small calls that belong to no run, and to no
 * budget.
 */
export async function testConnection(desk: Desk): Promise<Result<{ summary: string }>> {
  const { model } = desk;
  if (!model)
    return problem(
      "No model is connected. Set OPENAI_MODEL with OPENAI_API_KEY or OPENAI_BASE_URL, and restart.",
    );
  const settings = await currentSettings(desk.db);
  const question: ChatMessage = {
    role: "user",
    content: "Use the get_order tool to look up order 1001, then tell me its status.",
  };
  const first = await ask(desk, model, settings, [question]);
  if (!first.ok) return first;
  const [given] = first.value.message.tool_calls ?? [];
  if (!given)
    return problem(
      "The model answered, but did not call the tool. Use a model that calls tools, and switch tool calls on at its server.",
    );
  if (!parseArguments(given.function.arguments))
    return problem("The model called the tool, but its arguments were not JSON.");
  const call = { ...given, id: given.id || "c00000001" };
  const result: ChatMessage = {
    role: "tool",
    tool_call_id: call.id,
    content: '{"id":"1001","status":"shipped"}',
  };
  const second = await ask(desk, model, settings, [
    question,
    { ...first.value.message, tool_calls: [call] },
    result,
  ]);
  if (!second.ok) return second;
  const tokens = [first, second].reduce(
    (total, { value: { usage } }) => total + (usage ? usage.inputTokens + usage.outputTokens : 0),
    0,
  );
  const usage =
    tokens > 0
      ? `It used ${count(tokens, "token")}.`
      : "The server reports no token counts, so costs will be estimates.";
  return ok({
    summary: `${model.name}${model.scripted ? " (a scripted model)" : ""} called a tool and accepted its result. ${usage}`,
  });
}
