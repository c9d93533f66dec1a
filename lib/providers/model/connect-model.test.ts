import { expect, onTestFinished, test, vi } from "vitest";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { startModelServer } from "@/lib/testing/model-server";
import { connectModel } from "./connect-model";

const HELLO = { role: "user", content: "Hello" };
const SCHEMA = { responseSchema: { name: "reading", schema: { type: "object" } } };
const refusal = (body, status = 400) => ({ raw: { status, body } });
const answer = (message, rest = {}) => ({ raw: { body: { choices: [{ message }], ...rest } } });

function caller(env) {
  const model = connectModel({ ...env, OPENAI_API_KEY: "sk-secret" });
  return (changes = {}) =>
    model.complete({
      messages: [HELLO],
      tools: [],
      maxOutputTokens: 600,
      maxTokensField: "auto",
      extraParameters: {},
      signal: new AbortController().signal,
      ...changes,
    });
}

async function connect(script, env = {}) {
  const server = await startModelServer(script);
  onTestFinished(server.close);
  return { ask: caller({ ...server.env, ...env }), requests: server.requests };
}

const CALL = '{"name": "issue_refund", "arguments": {"order_id": "A"}}';

test.each([
  ["<think>This buyer may be lying.</think>Which item broke?", "Which item broke?"],
  [`<think>\n${CALL}\n</think>\n\nWhich?`, "Which?"],
  [`Perhaps:\n${CALL}\n</think>Which?`, "Which?"],
  ["[THINK]a[/THINK]One <thinking>b</thinking>two", "One two"],
  ["<think>It was cut", null],
  [
    [
      { type: "reasoning", text: "Hmm." },
      { type: "text", text: "Which?" },
    ],
    "Which?",
  ],
])("the thinking in %j is dropped, with any call in it", async (content, left) => {
  const { message, thought } = await (await connect([answer({ content })])).ask();
  expect([message.content, message.tool_calls, thought]).toEqual([left, undefined, true]);
});

test("thinking parts go back as they came, and signed reasoning to the provider that signed it", async () => {
  const content = [{ type: "thinking", thinking: [{ type: "text", text: "Hmm." }] }];
  const sent = { role: "assistant", content, reasoning_details: [{ signature: "s" }] };
  const { ask, requests } = await connect([answer(sent, { provider: "Sample" })]);
  await ask({ messages: [HELLO, (await ask()).message] });
  expect(requests[1].messages[1]).toEqual(sent);
  expect(requests[1].provider).toEqual({ order: ["Sample"], allow_fallbacks: false });
});

test.each([
  [400, [{ error: { code: 400, message: "API key not valid: sk-secret" } }], "bad_key", "[key]"],
  [400, { error: { message: "Your credit balance is too low." } }, "no_credit", "too low"],
  [400, { object: "error", message: "No such field." }, "rejected", "No such field."],
  [404, { error: "model not found" }, "not_found", "model not found"],
  [502, "<html>Bad gateway</html>", "server_error", "Bad gateway"],
  [
    200,
    { choices: [{ finish_reason: "error", error: { message: "Gone" } }] },
    "bad_answer",
    "Gone",
  ],
])("a %d with %j is named for its cause", async (status, body, code, words) => {
  const { ask } = await connect([refusal(body, status)]);
  expect(await ask()).toMatchObject({ code, message: expect.stringContaining(words) });
});

const DEEP = "[".repeat(100_000) + "]".repeat(100_000);

test.each([
  ["a megabyte of lines", { text: "a\n".repeat(500_000) }],
  ["a deep field", { raw: { body: `{"choices":[{"message":{"content":"Hi","x":${DEEP}}}]}` } }],
  ["deep arguments", { calls: [["add_note", `{"note":${DEEP}}`]] }],
  ["deep text", { text: `{"wishes":${DEEP}}` }],
])("%s is refused, and not asked for again", async (_what, turn) => {
  const { ask } = await connect([turn]);
  expect(await ask()).toMatchObject({ code: "oversized", mayHaveCost: true, retryAfterMs: null });
});

test.each([200, 500])("a %d that never ends is hung up on", async (status) => {
  const server = await listenOnLoopback((_request, response) => {
    const write = () => response.write(" ".repeat(100_000));
    response.writeHead(status).on("drain", write);
    write();
  });
  onTestFinished(server.close);
  const ask = caller({ OPENAI_MODEL: "scripted", OPENAI_BASE_URL: server.url });
  expect((await ask()).code).toBe("oversized");
});

const NO_ARGUMENTS = {
  type: "function",
  function: { name: "list", parameters: { properties: {} } },
};

test.each([
  ["Bad request", SCHEMA, (seen) => seen.response_format, {}],
  ["Unknown format", SCHEMA, (seen) => seen.text, { OPENAI_API: "responses" }],
  ["Encrypted content is not supported.", {}, (seen) => seen.include, { OPENAI_API: "responses" }],
  [
    "The `reasoning_content` must be passed back.",
    { ...SCHEMA, messages: [HELLO, { role: "assistant", content: "Yes?" }, HELLO] },
    (seen) => !seen.messages[1].reasoning_content,
    {},
  ],
  [
    "parameters.properties: should be non-empty for OBJECT type",
    { tools: [NO_ARGUMENTS] },
    (seen) => seen.tools[0].function.parameters,
    {},
  ],
])("after the refusal %j, calls allow for it", async (message, request, offends, env) => {
  const fine = answer({ content: "Hi" }, { output: [] });
  const { ask } = await connect(
    (seen) => (offends(seen) ? refusal({ error: { message } }) : fine),
    env,
  );
  expect(await ask(request)).toMatchObject({ code: "unsupported", mayHaveCost: false });
  expect([(await ask(request)).kind, (await ask(request)).kind]).toEqual(["reply", "reply"]);
});

test("a schema is sent again if it was not the cause, and after an hour if it was", async () => {
  const no = refusal({ error: { message: "No." } });
  const { ask, requests } = await connect([no, no, no, { text: "Hi" }]);
  const codes = [];
  for (let call = 0; call < 4; call += 1) codes.push((await ask(SCHEMA)).code);
  expect(codes).toEqual(["unsupported", "rejected", "unsupported", undefined]);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 3_600_000 });
  onTestFinished(() => vi.useRealTimers());
  await ask(SCHEMA);
  expect(requests.map((seen) => "response_format" in seen)).toEqual([
    true,
    false,
    true,
    false,
    true,
  ]);
});
