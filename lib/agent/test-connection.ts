import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { SECOND_MS } from "@/lib/domain/clock";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { count } from "@/lib/domain/words";
import type { ChatMessage, Model, ModelFailure, ModelReply } from "@/lib/providers/model/model";
import { API_NAMES } from "@/lib/providers/model/model";
import { parseArguments } from "@/lib/runs/tool-arguments";
import { FAILURES, requestOptions } from "./call-model";
import { serverAnswered } from "./outage";
import { AGENT_PROMPT, type Prompt, readingPrompt } from "./prompt";
import { scopeOf } from "./reading/scope";
import { withTimeLimit } from "./time-limit";
import { enabledTools } from "./tools";
import { toolSpecs } from "./tools/specs";

interface Test {
  desk: Desk;
  model: Model;
  settings: Settings;
}

const ADVICE: Record<ModelFailure["code"], string> = {
  unreachable: "Check OPENAI_BASE_URL, and that the server is running.",
  timeout: "Raise the run's time limit, or use a faster model.",
  rate_limited: "Try again in a moment.",
  no_credit: "Add credit at the provider.",
  bad_key: "Check OPENAI_API_KEY.",
  not_found: "Check OPENAI_MODEL, and OPENAI_BASE_URL, which usually ends in /v1.",
  unsupported: "Try again: the desk now leaves that part out.",
  oversized: "Check that the server honours the output cap's field.",
  stopped: "Try again.",
  rejected: "Check OPENAI_MODEL, the output cap's field and any extra parameters.",
  server_error: "Check that the server has tool calls switched on.",
  bad_answer: "Check OPENAI_BASE_URL, which usually ends in /v1.",
};

const QUESTION: ChatMessage[] = [
  { role: "system", content: AGENT_PROMPT },
  {
    role: "user",
    content: "Use the get_order tool to look up order 1001, then tell me its status.",
  },
];

/** A server may need several allowances, and names one at a time. */
const MAX_ATTEMPTS = 4;

/** How a server answers an API that it lacks, or that the model cannot use. */
const WRONG_API_CODES = ["not_found", "rejected", "bad_answer", "server_error"];

function problem(message: string): Refusal {
  return refuse("unavailable", "connection_failed", message);
}

async function ask(
  { desk, model, settings }: Test,
  prompt: Prompt,
): Promise<ModelReply | ModelFailure> {
  for (let attempt = 1; ; attempt += 1) {
    const answer = await withTimeLimit(
      desk.clock,
      settings.limits.seconds * SECOND_MS,
      null,
      (signal) => model.complete({ ...prompt, ...requestOptions(settings), signal }),
    );
    const again = answer.kind === "failure" && answer.code === "unsupported";
    if (!again || attempt === MAX_ATTEMPTS) return answer;
  }
}

function judged(
  { settings }: Test,
  call: string,
  answer: ModelReply | ModelFailure,
): Result<ModelReply> {
  if (answer.kind === "failure")
    return problem(
      `${call} failed: ${FAILURES[answer.code]} (${answer.message}). ${ADVICE[answer.code]}`,
    );
  const cap = settings.model.max_output_tokens;
  if ((answer.usage?.outputTokens ?? 0) > cap)
    return problem("The server wrote past the output cap. Choose the other field for it.");
  const { content, tool_calls: calls } = answer.message;
  const spentOnNothing = !content?.trim() && !calls && answer.usage?.outputTokens === cap;
  if (answer.ending !== "cut_off" && !spentOnNothing) return ok(answer);
  return problem(
    answer.thought
      ? `${call} was cut short: the model's thinking used up the output cap of ${count(cap, "token")}. Raise the cap, or turn its reasoning down with an extra parameter.`
      : `${call} was cut short by the output cap. Raise it: a model's reasoning counts towards it.`,
  );
}

/** The other API is tried, as few servers say that it is what they want. */
async function needsOtherApi(
  test: Test,
  prompt: Prompt,
  { code, message }: ModelFailure,
): Promise<Refusal | null> {
  const model = WRONG_API_CODES.includes(code) && test.model.throughOtherApi?.();
  if (!model) return null;
  const api = test.desk.config.OPENAI_API === "chat" ? "responses" : "chat";
  const named = api === "responses" && /\/responses\b|responses (?:api|endpoint)/i.test(message);
  if (!named && (await ask({ ...test, model }, prompt)).kind === "failure") return null;
  return problem(
    `This model needs the ${API_NAMES[api]} API: set OPENAI_API=${api}, and restart the desk. The server answered: ${message}`,
  );
}

async function toolRoundTrip(test: Test): Promise<Result<ModelReply[]>> {
  const { settings } = test;
  const offered = enabledTools({ ...settings, tools: { ...settings.tools, get_order: true } });
  const prompt = { messages: QUESTION, tools: toolSpecs(offered, settings) };
  const answer = await ask(test, prompt);
  const otherApi = answer.kind === "failure" && (await needsOtherApi(test, prompt, answer));
  const first = otherApi || judged(test, "The first call", answer);
  if (!first.ok) return first;
  const { message } = first.value;
  const calls = (message.tool_calls ?? []).map((call, index) => ({
    ...call,
    id: call.id || `c${String(index).padStart(8, "0")}`,
  }));
  if (calls.length === 0)
    return problem(
      "The model answered, but did not call the tool. Use a model that calls tools, and switch tool calls on at its server.",
    );
  if (!calls.every((call) => parseArguments(call.function.arguments)))
    return problem("The model called the tool, but its arguments were not JSON.");
  const results = calls.map(
    ({ id }): ChatMessage => ({
      role: "tool",
      tool_call_id: id,
      content: '{"id":"1001","status":"shipped"}',
    }),
  );
  const messages = [...QUESTION, { ...message, tool_calls: calls }, ...results];
  const second = judged(
    test,
    "The call that returned the tool's result",
    await ask(test, { ...prompt, messages }),
  );
  return second.ok ? ok([first.value, second.value]) : second;
}

/** The call that `auto` and `workflow` begin with. Any answer will do, as it will in a run. */
async function readingCall(test: Test): Promise<Result<ModelReply>> {
  const words = "The kettle came broken. Please refund it.";
  const scope = scopeOf(test.settings, { words, orders: [], now: test.desk.clock.now() });
  return judged(test, "The call that reads a message", await ask(test, readingPrompt(scope)));
}

/**
 * Calls as a run makes them, with the saved settings and the shop's own tools. They belong to no
 * run, and to no budget.
 */
export async function testConnection(desk: Desk): Promise<Result<{ summary: string }>> {
  const { model } = desk;
  if (!model)
    return problem(
      "No model is connected. Set OPENAI_MODEL with OPENAI_API_KEY or OPENAI_BASE_URL, and restart.",
    );
  const test = { desk, model, settings: await currentSettings(desk.db) };
  const replies = await toolRoundTrip(test);
  if (!replies.ok) return replies;
  if (test.settings.mode !== "agent") {
    const read = await readingCall(test);
    if (!read.ok) return read;
    replies.value.push(read.value);
  }
  serverAnswered(model);
  const tokens = replies.value.reduce(
    (total, { usage }) => total + (usage ? usage.inputTokens + usage.outputTokens : 0),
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
