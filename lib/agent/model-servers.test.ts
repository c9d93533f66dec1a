import { expect, test } from "vitest";
import { ANSWER, agentDesk, call, refundCall, toolSteps } from "@/lib/testing/agent-desk";
import { addOrder } from "@/lib/testing/samples";
import { testConnection } from "./test-connection";

const USAGE = { prompt_tokens: 100, completion_tokens: 10 };
const answerWith = (message, rest = {}) => ({
  raw: { body: { choices: [{ message, finish_reason: "stop" }], usage: USAGE, ...rest } },
});
const failure = (status, error = {}, wait = "0") => ({
  raw: { status, headers: { "retry-after": wait }, body: { error: { message: "No.", ...error } } },
});

test.each([
  ["a 500", failure(500), 2, true],
  ["a 429", failure(429), 2, false],
  ["a 429 that asks for an hour's wait", failure(429, {}, "3600"), 1, false],
  ["insufficient_quota", failure(429, { code: "insufficient_quota" }), 1, false],
  ["a 402", failure(402), 1, false],
  ["a 401", failure(401), 1, false],
  ["a 400", failure(400), 1, false],
])(
  "%s is tried no more than it may be, and is booked only if it may have cost",
  async (_what, turn, calls, estimated) => {
    const { say, model, desk } = await agentDesk([turn]);
    const { run } = await say("Hello");
    expect(run).toMatchObject({ stop_reason: "model_error", cost_estimated: estimated });
    expect(model.requests).toHaveLength(calls);
    expect(run.steps.map((step) => step.cost)).toEqual(
      run.steps.map((step) => (estimated ? step.reserved : "0.00")),
    );
    expect(run.steps[0].provider_request_id).toBe("req_1");
    expect(await desk.db.message.findMany({ orderBy: { seq: "asc" } })).toMatchObject([
      { text: "Hello" },
      { offersForm: true },
    ]);
  },
);

test("a retry that works completes the run", async () => {
  expect((await (await agentDesk([failure(503), ANSWER])).say("Hello")).stop_reason).toBe(
    "completed",
  );
});

test.each([
  ["<html>Bad gateway</html>"],
  [{ error: { message: "Upstream failed" } }],
  [{ choices: [] }],
])("a 200 that holds %j is a failure", async (body) => {
  const { say } = await agentDesk([{ raw: { body } }], { settings: { limits: { retries: 0 } } });
  expect((await say("Hello")).run).toMatchObject({
    stop_reason: "model_error",
    cost_estimated: true,
  });
});

test("a server that is down costs nothing", async () => {
  const { say, model, desk } = await agentDesk([ANSWER], { settings: { limits: { retries: 0 } } });
  await model.close();
  expect((await say("Hello")).run).toMatchObject({
    stop_reason: "model_error",
    cost: "0.00",
    cost_estimated: false,
  });
  expect(await desk.db.dailySpend.count({ where: { usedNano: { gt: 0 } } })).toBe(0);
});

test("a server that never answers is left at the deadline, and its reservation is kept", async () => {
  const shop = await agentDesk(() => {
    shop.desk.clock.advance(60_000);
    return new Promise(() => {});
  });
  const { run } = await shop.say("Hello");
  expect(run).toMatchObject({
    stop_reason: "deadline",
    cost_estimated: true,
    cost: run.steps[0].reserved,
  });
});

test("an answer with no usage is booked at its reservation, never at zero", async () => {
  const { run } = await (await agentDesk([{ ...ANSWER, usage: null }])).say("Hello");
  expect(run).toMatchObject({
    stop_reason: "completed",
    cost_estimated: true,
    cost: run.steps[0].reserved,
  });
  expect(Number(run.cost)).toBeGreaterThan(0);
});

test("reasoning that only the total counts is charged as output", async () => {
  const { say } = await agentDesk([
    answerWith({ content: "Hello." }, { usage: { ...USAGE, total_tokens: 400 } }),
  ]);
  expect((await say("Hello")).run.output_tokens).toBe(300);
});

test("a server that ignores the output cap is charged in full, runs nothing, and is flagged", async () => {
  const { say, desk, model } = await agentDesk(
    [{ ...refundCall("A"), usage: { input: 100, output: 4000 } }],
    {
      settings: { model: { max_output_tokens: 100 } },
    },
  );
  await addOrder(desk, { id: "A" });
  expect((await say("It broke.")).run).toMatchObject({
    stop_reason: "model_error",
    output_tokens: 4000,
    cost: "0.0161",
  });
  expect(model.requests).toMatchObject([{ max_tokens: 100 }]);
  expect(await desk.db.refund.count()).toBe(0);
  expect(await desk.db.alert.findMany()).toMatchObject([
    { text: expect.stringContaining("output cap") },
  ]);
});

test("the cap's field and extra parameters are sent as set", async () => {
  const { say, model } = await agentDesk([ANSWER], {
    settings: {
      model: {
        max_tokens_field: "max_completion_tokens",
        extra_parameters: { reasoning_effort: "none" },
      },
    },
  });
  await say("Hello");
  expect(model.requests[0]).toMatchObject({ max_completion_tokens: 600, reasoning_effort: "none" });
  expect(model.requests[0]).not.toHaveProperty("max_tokens");
});

test.each([
  ["says so", { ...refundCall("A"), finish: "length" }],
  [
    "hides it",
    {
      calls: [...refundCall("A").calls, ["add_note", '{"note": "cut']],
      usage: { input: 100, output: 600 },
    },
  ],
])("nothing runs from an answer that the cap cut short, when the server %s", async (_how, turn) => {
  const { say, desk } = await agentDesk([turn, ANSWER]);
  await addOrder(desk, { id: "A" });
  expect(toolSteps((await say("It broke.")).run)[0].result.error.code).toBe("cut_off");
  expect(await desk.db.refund.count()).toBe(0);
});

test.each([
  [answerWith({ content: null, refusal: "I cannot." })],
  [{ text: "", finish: "content_filter" }],
  [{ text: "  " }],
])("a refusal or an empty answer goes to staff", async (turn) => {
  expect((await (await agentDesk([turn])).say("Hello")).stop_reason).toBe("handed_off");
});

test("odd calls are each run and answered, and the server's own fields go back to it", async () => {
  const calls = [
    {
      id: "",
      function: { name: "get_order", arguments: { order_id: "A" } },
      extra_content: { signature: "sig" },
    },
    { id: "same", function: { name: "add_note", arguments: '{"note": "One"}' } },
    { id: "same", function: { name: "add_note", arguments: '{"note": "Two"}' } },
    { function: { name: "get_policy", arguments: '{"reason": "dam' } },
  ];
  const { say, desk, model } = await agentDesk([
    answerWith({ content: null, reasoning_content: "Hmm.", tool_calls: calls }),
    ANSWER,
  ]);
  await addOrder(desk, { id: "A" });
  const { run } = await say("Hello");
  const [assistant, ...results] = model.requests[1].messages.slice(2);
  expect(assistant).toMatchObject({
    reasoning_content: "Hmm.",
    tool_calls: [
      { extra_content: { signature: "sig" } },
      {},
      {},
      { function: { arguments: "{}" } },
    ],
  });
  expect(results.map((result) => result.tool_call_id)).toEqual(
    assistant.tool_calls.map(({ id }) => id),
  );
  expect(new Set(results.map((result) => result.tool_call_id)).size).toBe(4);
  expect(toolSteps(run)).toMatchObject([
    { outcome: "ok" },
    { outcome: "ok" },
    { outcome: "ok" },
    { outcome: "error", arguments: '{"reason": "dam' },
  ]);
  expect(await desk.db.note.count()).toBe(2);
});

test.each([
  [[call("get_order", { order_id: "1001" }), ANSWER], { ok: true }],
  [[ANSWER], { message: expect.stringContaining("did not call the tool") }],
  [[failure(401)], { message: expect.stringContaining("OPENAI_API_KEY") }],
  [
    [call("get_order"), failure(400)],
    { message: expect.stringContaining("returned the tool's result") },
  ],
])(
  "testing the connection makes a round trip, and explains what failed",
  async (script, expected) => {
    const { desk, model } = await agentDesk(script);
    expect(await testConnection(desk)).toMatchObject(expected);
    expect(model.requests).toHaveLength(script.length);
  },
);

test.each([
  [
    '<tools>\n{"name": "issue_refund", "arguments": {"order_id": "A", "reason": "damaged"}}\n</tools>',
    1,
  ],
  [
    '<tool_call>{"name": "issue_refund", "parameters": {"order_id": "A", "reason": "damaged", "claimed_amount": "none"}}</tool_call>',
    1,
  ],
  [
    '<tools>\n{"name": "issue_refund", "arguments": {"order_id": "theirs", "reason": "damaged"}}\n</tools>',
    0,
  ],
  ['<tools>\n{"name": "issue_refund", "arguments": {"order_id": "A",\n</tools>', 0],
  ['<function=issue_refund>{"order_id": "A"}</function>', 0],
  ['[issue_refund(order_id="A", reason="damaged")]', 0],
  ['{"order_id": "A", "reason": "damaged"}', 0],
])(
  "a call written as text, %j, meets the guards and never reaches the customer",
  async (text, refunds) => {
    const { say, desk } = await agentDesk([{ text }, ANSWER]);
    await addOrder(desk, { id: "A" });
    await addOrder(desk, { id: "theirs", customer: { email: "other@example.com" } });
    expect((await say("The kettle came broken.")).reply).not.toContain("order_id");
    expect(await desk.db.refund.count()).toBe(refunds);
  },
);

test("lines given with the wrong order are traced to the customer's own order, never to a stranger's", async () => {
  const asks = (line_id) => refundCall("A", { items: [{ line_id, quantity: 1 }] });
  const { say, desk } = await agentDesk([asks("mine"), asks("theirs"), ANSWER]);
  const lines = (id) => [{ id, name: "Lamp", quantity: 1, unit_price: "50.00" }];
  await addOrder(desk, { id: "A" });
  await addOrder(desk, { id: "B", lines: lines("mine") });
  await addOrder(desk, {
    id: "C",
    lines: lines("theirs"),
    customer: { email: "other@example.com" },
  });
  const told = toolSteps((await say("The lamp broke.")).run).map(
    ({ result }) => /are in order (\w)/.exec(result.error.message)?.[1],
  );
  expect(told).toEqual(["B", undefined]);
  expect(await desk.db.refund.count()).toBe(0);
});

test("items that arrive as JSON text are read at the first call", async () => {
  const items = JSON.stringify([{ line_id: "1", quantity: 1 }]);
  const { say, desk } = await agentDesk([refundCall("A", { items }), ANSWER]);
  await addOrder(desk, { id: "A" });
  expect(toolSteps((await say("The kettle broke.")).run)).toMatchObject([{ outcome: "ok" }]);
});

test("a server that wants its reasoning on every earlier answer gets a second message", async () => {
  const { say, model } = await agentDesk(({ messages }) =>
    messages.some((said) => said.role === "assistant" && !said.reasoning_content)
      ? failure(400)
      : answerWith({ content: "Which item?", reasoning_content: "Hmm." }),
  );
  const { conversation_id } = await say("Hello");
  expect((await say("The kettle.", { conversation_id })).stop_reason).toBe("completed");
  expect(model.requests).toHaveLength(2);
});

test("a refused schema is left out from then on, and uses up no retry", async () => {
  const { say, model } = await agentDesk((seen) => (seen.response_format ? failure(400) : ANSWER), {
    settings: { mode: "auto", limits: { retries: 0 } },
  });
  for (const text of ["Hello", "Again"]) expect((await say(text)).stop_reason).toBe("completed");
  expect(model.requests.map((seen) => "response_format" in seen)).toEqual([true, false, false]);
});

test("the connection test also makes the call that reads a message", async () => {
  const script = [call("get_order"), ANSWER, { text: "<think>Hmm", finish: "length" }];
  const { desk } = await agentDesk(script, { settings: { mode: "auto" } });
  expect((await testConnection(desk)).message).toMatch(/reads a message.*thinking used up/);
});
