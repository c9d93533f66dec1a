import { afterEach, expect, test, vi } from "vitest";
import { DAY_MS } from "@/lib/domain/clock";
import { bikeRental } from "@/lib/evals/demo/sample-orders";
import {
  ANSWER,
  agentDesk,
  call,
  refundCall,
  thenAnswers,
  toolSteps,
} from "@/lib/testing/agent-desk";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { searchHelpPages } from "./tools/search-help";

const ONE_HOUR = { reason: "service_failure", items: [{ line_id: "1", quantity: 1 }] };
const METHOD = [
  call("get_order", { order_id: "R-1" }),
  call("get_policy", { reason: "service_failure" }),
  refundCall("R-1", ONE_HOUR),
  call("add_note", { note: "The flat tyre is on record." }),
  { text: "I have requested a refund of €6.00 for the lost hour. Our staff will review it." },
];

afterEach(() => vi.restoreAllMocks());

async function bikeDesk(script, model = {}) {
  const shop = await agentDesk(script, {
    settings: { model, limits: { steps: 12, tokens: 60_000, seconds: 120 } },
  });
  await addOrder(
    shop.desk,
    bikeRental({
      id: "R-1",
      customer: { email: CUSTOMER_EMAIL, name: "Sample" },
      at: shop.desk.clock.now(),
    }),
  );
  return shop;
}

test("a flat tyre that cost one hour of four leaves €6 pending, with a note and the rule", async () => {
  const { say, desk } = await bikeDesk(METHOD);
  const { run, reply } = await say("A flat tyre cost me an hour.");
  expect(reply.split("\n\n")[0]).toBe(METHOD[4].text);
  expect(await desk.db.refund.findMany()).toMatchObject([
    {
      amountMinor: 600n,
      status: "pending",
      verdict: "due",
      reason: "service_failure",
      runId: run.id,
      rule: { text: expect.stringContaining("failed to give") },
    },
  ]);
  expect(await desk.db.note.findMany()).toMatchObject([{ text: "The flat tyre is on record." }]);
});

test("when no refund is due none is requested, and the rule is quoted", async () => {
  const { say, desk } = await bikeDesk([
    refundCall("R-1", ONE_HOUR),
    { text: "I have refunded you." },
  ]);
  desk.clock.advance(31 * DAY_MS);
  expect((await say("A flat tyre, last month.")).reply).toContain(
    'The rule says: "The part of a service that we failed to give',
  );
  expect(await desk.db.refund.count()).toBe(0);
  expect(await desk.db.task.findMany()).toMatchObject([{ kind: "declined" }]);
});

test("when no rule applies, a person is told what to check", async () => {
  const { say, desk, model } = await bikeDesk([
    refundCall("R-1", { reason: "rain" }),
    call("hand_off", { summary: "Check whether rain is covered." }),
  ]);
  expect((await say("It rained.")).run).toMatchObject({
    stop_reason: "handed_off",
    partial: false,
  });
  expect(model.requests).toHaveLength(2);
  expect(await desk.db.note.findMany()).toMatchObject([{ text: "Check whether rain is covered." }]);
  expect(await desk.db.task.count({ where: { kind: "handoff" } })).toBe(1);
});

test("records that contradict the claim make it a case to check", async () => {
  const { say, desk } = await bikeDesk(thenAnswers(refundCall("R-1", { reason: "not_received" })));
  await say("I never got the bike.");
  expect(await desk.db.refund.findMany()).toMatchObject([
    {
      verdict: "check",
      facts: expect.arrayContaining([
        { text: "The order is recorded as delivered", bearing: "contradicts" },
      ]),
    },
  ]);
});

test.each([
  ["tool_failed", call("search_help", { query: "tyre" })],
  ["unknown_tool", call("pay_now")],
  ["invalid_json", call("get_order", '{"order_id": "R-')],
  ["invalid_arguments", call("get_order", { id: 1 })],
])("%s reaches the model as a clear result, and the run goes on", async (code, turn) => {
  vi.spyOn(searchHelpPages, "run").mockRejectedValue(new Error("password=hunter2"));
  const { say, model } = await bikeDesk([turn, ANSWER]);
  expect((await say("Hello")).stop_reason).toBe("completed");
  expect(JSON.parse(model.requests[1].messages.at(-1).content)).toEqual({
    error: { code, message: expect.not.stringContaining("hunter2") },
  });
});

test("a customer who asks for more than the rule allows gets the rule's amount, and staff see both", async () => {
  const { say, desk } = await bikeDesk(
    thenAnswers(refundCall("R-1", { ...ONE_HOUR, claimed_amount: 24 })),
  );
  await say("I want all €24 back.");
  expect(await desk.db.refund.findMany()).toMatchObject([
    { amountMinor: 600n, claimedMinor: 2400n },
  ]);
});

test("five calls of 15,000 tokens, mostly cached, cost the cached price", async () => {
  const turns = METHOD.map((turn) => ({
    ...turn,
    usage: { input: 3000, cached: 2700, output: 100 },
  }));
  const { say } = await bikeDesk(turns, {
    input_per_million: "0.40",
    cached_input_per_million: "0.10",
    output_per_million: "1.60",
  });
  const { run } = await say("A flat tyre cost me an hour.");
  // 1,500 × 0.40 + 13,500 × 0.10 + 500 × 1.60, for each million.
  expect(run).toMatchObject({ input_tokens: 15_000, cost: "0.00275" });
  expect(toolSteps(run)).toHaveLength(4);
});
