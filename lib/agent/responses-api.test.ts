import { expect, onTestFinished, test } from "vitest";
import { agentDesk } from "@/lib/testing/agent-desk";
import { startResponsesServer } from "@/lib/testing/responses-server";
import { addOrder } from "@/lib/testing/samples";
import { testConnection } from "./test-connection";

const REASONING = { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "sealed" };
const says = (text, rest = {}) => ({
  type: "message",
  id: "msg_1",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text, annotations: [] }],
  ...rest,
});
const calls = (name, given, rest = {}) => ({
  type: "function_call",
  id: `fc_${name}`,
  call_id: "same",
  name,
  arguments: typeof given === "string" ? given : JSON.stringify(given),
  ...rest,
});
const REFUND = calls("issue_refund", { order_id: "A", reason: "damaged" });
const THANKS = { output: [says("Thank you.")] };
const CUT = { status: "incomplete", incomplete_details: { reason: "max_output_tokens" } };

async function shop(answers, env = {}) {
  const server = await startResponsesServer(answers);
  onTestFinished(server.close);
  const { desk, say } = await agentDesk([], { env: { ...server.env, ...env } });
  await addOrder(desk, { id: "A" });
  return { desk, say, requests: server.requests };
}

test("a conversation runs over the Responses API, with its reasoning sent back and nothing stored", async () => {
  const aside = says("Let me look.", { phase: "commentary" });
  const { desk, say, requests } = await shop([
    { output: [REASONING, aside, REFUND, calls("get_order", '{"order_id": "')] },
    { output: [aside, ...THANKS.output] },
  ]);
  const { run, reply, conversation_id } = await say("The kettle broke.");
  expect(reply).toContain("Thank you.");
  expect(reply).not.toContain("Let me look.");
  expect(await desk.db.refund.count()).toBe(1);
  expect(run.steps[0]).toMatchObject({
    input_tokens: 1000,
    cached_tokens: 900,
    output_tokens: 50,
    provider_request_id: "resp_1",
  });
  expect(requests[1]).toMatchObject({ store: false, max_output_tokens: 600 });
  expect(requests[1].input.slice(2)).toMatchObject([
    REASONING,
    aside,
    REFUND,
    { name: "get_order", arguments: "{}" },
    { type: "function_call_output" },
    { type: "function_call_output" },
  ]);
  expect((await say("Good.", { conversation_id })).stop_reason).toBe("completed");
});

test("reasoning that only the server's store could explain is not sent back", async () => {
  const { say } = await shop([
    { output: [{ ...REASONING, encrypted_content: null }, REFUND] },
    THANKS,
  ]);
  expect((await say("The kettle broke.")).stop_reason).toBe("completed");
});

test.each([
  ["cut off", { ...CUT, output: [REFUND] }, "completed"],
  ["all thinking", { ...CUT, output: [REASONING] }, "model_error"],
  [
    "refused",
    { output: [says("", { content: [{ type: "refusal", refusal: "No." }] })] },
    "handed_off",
  ],
  [
    "filtered",
    { ...CUT, incomplete_details: { reason: "content_filter" }, output: [REFUND] },
    "handed_off",
  ],
  [
    "failed",
    { status: "failed", error: { code: "insufficient_quota" }, output: [REFUND] },
    "model_error",
  ],
])("nothing runs from a response that is %s", async (_what, answer, reason) => {
  const { desk, say } = await shop([answer, THANKS]);
  expect((await say("The kettle broke.")).stop_reason).toBe(reason);
  expect(await desk.db.refund.count()).toBe(0);
});

test("a schema goes as the text's format, beside the shop's own text options", async () => {
  const { desk, requests } = await shop([{ output: [says("{}")] }]);
  const responseSchema = { name: "reading", schema: { type: "object" } };
  const answer = await desk.model.complete({
    messages: [{ role: "user", content: "Hello" }],
    tools: [],
    responseSchema,
    maxOutputTokens: 100,
    extraParameters: { text: { verbosity: "low" } },
    signal: new AbortController().signal,
  });
  expect(answer.message.content).toBe("{}");
  expect(requests[0].text).toEqual({
    verbosity: "low",
    format: { type: "json_schema", ...responseSchema, strict: true },
  });
});

test.each([
  [
    {},
    [{ output: [REASONING, calls("get_order", { order_id: "1001" })] }, THANKS],
    /accepted its result/,
  ],
  [{}, [{ ...CUT, output: [REASONING] }], /thinking used up the output cap of 600/],
  [{ OPENAI_API: "chat" }, [THANKS], /set OPENAI_API=responses/],
])("the connection test, with %j, says what it found", async (env, answers, said) => {
  const tested = await testConnection((await shop(answers, env)).desk);
  expect(tested.message ?? tested.value.summary).toMatch(said);
});

test("the connection test says when a server has only Chat Completions", async () => {
  const { desk } = await agentDesk(
    ({ messages }) => (messages ? { text: "Hello." } : { raw: { status: 404, body: "Not found" } }),
    { env: { OPENAI_API: "responses" } },
  );
  expect((await testConnection(desk)).message).toContain("set OPENAI_API=chat");
});
