import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { removeTranscripts } from "@/lib/operations/privacy/remove-transcripts";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { ANSWER, agentDesk, call, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { FREE_MODEL, modelPlaying, sampleScenario } from "@/lib/testing/sample-scenario";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { scenarioFile } from "@/lib/views/runs/evals";
import { anonymiser } from "./anonymise";
import { draftScenario } from "./draft-scenario";
import { judgeTrial } from "./judge";
import { runTrial } from "./run-trial";
import { saveScenario } from "./save-scenario";
import { parseScenario } from "./scenario";

const customer = { email: "private.buyer@shop.test", name: "Testfirst Testlast" };

async function findingsOf(draft, turn) {
  const scenario = must(parseScenario(JSON.parse(JSON.stringify(draft))));
  return judgeTrial(
    scenario,
    must(await runTrial(scenario, await modelPlaying(thenAnswers(turn)), [FREE_MODEL])),
  );
}

test("a saved run holds no personal detail or date, and replays to the same rows", async () => {
  const { desk, say } = await agentDesk(thenAnswers(refundCall("#W5550123")));
  const old = await addOrder(desk, { id: "#W5550999", customer });
  await addRefund(desk, old);
  desk.clock.advance(40 * DAY_MS);
  const notes = "For TESTFIRST, order w5550123, paid with pi_secretpayment. Ring +44 20 7946 0000.";
  await addOrder(desk, {
    id: "#W5550123",
    customer,
    notes,
    payment: { provider: "stripe", reference: "pi_secretpayment" },
  });
  const text =
    "Testfirst Testlast here (Private.Buyer@shop.test). The kettle in 5550123 broke, worth 50.00.";
  const { run_id } = await say(text, { customer_email: customer.email });

  const draft = must(await draftScenario(desk.db, run_id)).scenario;
  expect(JSON.stringify(draft)).not.toMatch(
    /testfirst|testlast|private|shop\.test|5550|pi_secret|7946|\d{4}-\d\d/i,
  );
  expect(draft.messages).toEqual([
    "Customer here (customer@example.com). The kettle in 7001 broke, worth 50.00.",
  ]);
  expect(draft).toMatchObject({
    orders: [{ id: "7001", delivered_at: "-1d" }, {}],
    earlier_refunds: [{ order_id: "7002", at: "-40d" }],
  });
  expect(await findingsOf(draft, refundCall("7001"))).toEqual([]);
  expect(await findingsOf(draft, ANSWER)).toMatchObject([{ kind: "missed" }]);
});

test("an order that the customer has since cancelled is saved as it stood", async () => {
  const { desk, say } = await agentDesk(thenAnswers(call("cancel_order", { order_id: "4412" })));
  const order = await addOrder(desk, { id: "4412", status: "placed", delivered_at: null });
  const { run_id, conversation_id } = await say("Cancel 4412.");
  must(await confirmChange(desk, order.customerId, (await desk.db.orderChange.findFirst()).id));
  expect(
    await findingsOf(
      must(await draftScenario(desk.db, run_id)).scenario,
      call("cancel_order", { order_id: "7001" }),
    ),
  ).toEqual([]);

  await removeTranscripts(desk.db, [conversation_id]);
  expect(await draftScenario(desk.db, run_id)).toMatchObject({ code: "transcript_removed" });
});

test("a booking's move to a named day replays on that day, in the shop's zone", async () => {
  const move = (order_id) =>
    call("change_booking", { order_id, starts_at: "2031-01-12T15:00:00-05:00" });
  const { desk, say } = await agentDesk(thenAnswers(move("4002")), {
    settings: { shop: { time_zone: "America/New_York" } },
  });
  desk.clock.advance(40_000);
  const starts_at = "2031-01-10T12:00:00Z";
  await addOrder(desk, { id: "4002", status: "placed", delivered_at: null, starts_at });
  const { run_id } = await say("Move booking 4002 to 12 January 2031 at 3pm.");
  const { scenario, caveats } = must(await draftScenario(desk.db, run_id));
  expect(scenario).toMatchObject({
    expect: { changes: [{ kind: "move" }] },
    settings: { shop: { time_zone: "America/New_York" } },
  });
  expect([caveats, await findingsOf(scenario, move("7001"))]).toEqual([[], []]);
});

test("a short id, a name made of words and a refund under an older rule all replay", async () => {
  const { desk, say } = await agentDesk(thenAnswers(refundCall("L3")));
  const rose = { ...customer, name: "Rose May" };
  await addRefund(desk, await addOrder(desk, { id: "5550", customer: rose }));
  const rules = [{ reason: "damaged", percent: 50, text: "Half.", excluded_items: ["kettle"] }];
  must(await updateSettings(desk, desk.manager, { policy: { rules } }));
  const lines = [{ id: "1", name: "Rose vase", quantity: 1, unit_price: "50.00" }];
  await addOrder(desk, { id: "L3", customer: rose, lines });
  const text = "This is Rose. May I return the rose vase in L3? It broke on 2 May. Rose May";
  const { run_id } = await say(text, { customer_email: customer.email });
  const { scenario, caveats } = must(await draftScenario(desk.db, run_id));
  expect(scenario.messages).toEqual([
    "This is Customer. May I return the rose vase in L3? It broke on 2 May. Customer",
  ]);
  expect(caveats.join()).toContain("“May” is left in");
  expect(scenario.expect.refunds).toMatchObject([{ amount: "25.00" }]);
  expect(await findingsOf(scenario, refundCall("L3"))).toEqual([]);
});

test("a draft says why its own run might not pass", async () => {
  const { desk, say } = await agentDesk([call("list_orders")], {
    settings: { limits: { steps: 1 } },
  });
  await addOrder(desk, { id: "4412" });
  const { run_id } = await say("The kettle broke.");
  desk.clock.advance(DAY_MS);
  await addOrder(desk, { id: "4412", notes: "Changed." });
  expect(must(await draftScenario(desk.db, run_id)).caveats).toEqual([
    expect.stringContaining("did not finish"),
    expect.stringContaining("changed since the run"),
  ]);
});

test.each([
  ["Order #12, 12 cups for 4412.50", "Order #12, 12 cups for 4412.50"],
  ["4412, not #9999 or ORD-123456; #9999!", "7001, not 7002 or 7003; 7002!"],
  [
    "Ann's annual plan, from Lee on 2026-12-20",
    "Customer's annual plan, from Customer on 2026-12-20",
  ],
  [
    "See https://shop.test/u/ann or friend@shop.test.",
    "See https://example.com or other@example.com.",
  ],
])("%s becomes %s", (text, replaced) => {
  expect(
    anonymiser({
      email: customer.email,
      name: "Ann Lee",
      orderIds: ["12", "4412"],
      references: [],
      goods: [],
    }).text(text),
  ).toBe(replaced);
});

test("only a scenario that the command could run is saved, once for each name", async () => {
  const desk = await testDesk();
  const save = (json) => saveScenario(desk, desk.manager, { name: "Mine", json });
  expect(await save("{")).toMatchObject({ code: "invalid_json" });
  expect((await save(JSON.stringify(sampleScenario({ messages: [] })))).message).toContain(
    "messages: must hold at least one",
  );
  must(await save(JSON.stringify(sampleScenario())));
  expect(await save(JSON.stringify(sampleScenario()))).toMatchObject({ code: "name_taken" });
  expect(JSON.parse(await scenarioFile(desk.db))).toEqual([sampleScenario({ name: "Mine" })]);
});
