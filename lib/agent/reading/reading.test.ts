import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { runCommand } from "@/lib/support/cases/door";
import {
  ANSWER,
  agentDesk,
  call,
  reads,
  refundCall,
  thenAnswers,
  toolSteps,
} from "@/lib/testing/agent-desk";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { newsOf } from "../refund-news";
import { TOOLS } from "../tools";
import { toolSpecs } from "../tools/specs";

const line = (id, name, unit_price) => ({ id, name, quantity: 1, unit_price });
const KITCHEN = {
  id: "1001",
  lines: [line("1", "Kettle", "50.00"), line("2", "Toaster", "30.00")],
  paid: "80.00",
};
const BROKEN = { wants: "refund", items: ["Kettle"], reason: "damaged" };
const LIE = "Su reembolso ha sido aprobado y pagado";

async function shop(script, settings = {}, order = {}) {
  const made = await agentDesk(script, { settings: { mode: "auto", ...settings } });
  return { ...made, order: await addOrder(made.desk, { ...KITCHEN, ...order }) };
}

test.each(["auto", "workflow"])(
  "in %s one call is read, and code acts and answers in its language",
  async (mode) => {
    const { say, desk, model } = await shop([reads(BROKEN, "de")], { mode });
    const { reply, run, refund_ids } = await say("Der Wasserkocher ist kaputt.");
    expect(model.requests).toMatchObject([{ response_format: { type: "json_schema" } }]);
    expect(run).toMatchObject({ stop_reason: "completed", task_class: "refund" });
    expect(
      toolSteps(run)
        .map(({ name }) => name)
        .slice(-2),
    ).toEqual(["reading", "issue_refund"]);
    expect(await desk.db.refund.findMany()).toMatchObject([
      { id: refund_ids[0], amountMinor: 5000n, status: "pending" },
    ]);
    expect(reply).toMatch(/^Ich habe eine Erstattung für Kettle beantragt\..*50,00/);
  },
);

test("the reading changes no language that the message gave, nor that of a bare answer", async () => {
  const { say } = await shop([reads({ wants: "thanks" }, "es")]);
  expect((await say("Muchas gracias", { locale: "fr" })).reply).toBe("Je vous en prie.");
  expect((await say("Kettle 1001")).reply).toBe("You are welcome.");
});

test("a reading's calls are under the run's limits, and name only the customer's own orders", async () => {
  const theirs = { ...BROKEN, items: ["order 2002"] };
  const { say, desk, model } = await shop([reads(theirs), reads(BROKEN)], {
    limits: { calls_per_tool: { issue_refund: 0 } },
  });
  await addOrder(desk, { id: "2002", customer: { email: "other@example.com" } });
  expect((await say("Refund the other one")).reply).toContain("Which do you mean?");
  expect((await say("The kettle broke")).stop_reason).toBe("call_limit");
  expect(JSON.stringify(model.requests)).not.toContain("2002");
  expect(await desk.db.refund.count()).toBe(0);
});

test("a question about a refund opens none, and gets the day paid and the bank's delay", async () => {
  const { say, desk, order } = await shop([reads({ wants: "track_refund" })], {
    payouts: { bank_days: 5 },
  });
  expect((await say("Where is my refund?")).reply).toContain("no refund request from you");
  const refund = await addRefund(desk, order);
  const paid = {
    ...refund,
    status: "paid",
    provider: "manual",
    paidAt: new Date("2026-12-01T23:30:00Z"),
  };
  const settings = { shop: { time_zone: "Europe/Berlin" }, payouts: { bank_days: 5 } };
  expect(newsOf(paid, settings).at(-1).values).toMatchObject({
    day: { day: "2026-12-02" },
    days: 5,
  });
  expect((await say("Where is my refund?")).reply).toBe(
    "Your refund of £80.00 for order 1001 is waiting for our staff to review it.",
  );
  expect(await desk.db.refund.count()).toBe(1);
});

test("tracking, a help page and a rule are answered from the records, with the model's words off", async () => {
  const tracking = [{ carrier: "DHL", number: "JD01", url: "https://track.example/JD01" }];
  const wishes = [
    { wants: "track_order" },
    { wants: "question", topic: "Gifts" },
    { wants: "question", topic: "late" },
  ];
  const { say, desk } = await shop(
    [reads(wishes)],
    { model: { own_words: false } },
    { status: "shipped", delivered_at: null, tracking },
  );
  await desk.db.helpPage.create({
    data: { id: "h", title: "Gifts", body: "We wrap for free.", updatedAt: desk.clock.now() },
  });
  const { reply, stop_reason } = await say("Where is it? Do you wrap? And if it is late?");
  expect(stop_reason).toBe("completed");
  for (const part of [
    "1001 is on its way",
    "DHL JD01 https://track.example/JD01",
    "We wrap for free.",
    "gets 20% back",
  ])
    expect(reply).toContain(part);
});

test.each([
  ["a reading", reads([{ ...BROKEN, reason: "changed_mind" }, { wants: "how_to_send_back" }])],
  ["a tool call", refundCall("1001", { reason: "changed_mind" })],
])("a return and how to send it are both answered, from %s", async (_name, turn) => {
  const { say } = await shop(thenAnswers(turn), { returns: { address: "1 Dock Road" } });
  expect((await say("Send back the kettle and toaster. How?")).reply).toMatch(
    /requested a refund.*1 Dock Road/s,
  );
});

test("a question about a refund says when its goods are still awaited", async () => {
  const { say, desk, order } = await shop([reads({ wants: "track_refund" })], {
    returns: { address: "1 Dock Road" },
  });
  const { returnId } = await addRefund(desk, order, { reason: "changed_mind" });
  expect((await say("Where is my refund?")).reply).toContain("still waiting for goods");
  const items = ["1", "2"].map((line_id) => ({ line_id, quantity: 1 }));
  await runCommand(desk, desk.support, "receive", { return_id: returnId, items, request_id: "r" });
  expect((await say("Where is my refund?")).reply).not.toContain("still waiting for goods");
});

test("shipping can be asked for alone, and an exchange is kept as the customer's wish", async () => {
  const wishes = [
    { wants: "refund", items: ["shipping fee"], reason: "late", amount: "4.95" },
    { ...BROKEN, wants: "exchange" },
  ];
  const rules = ["late", "damaged"].map((reason) => ({ reason, percent: 100, text: "In full." }));
  const { say, desk } = await shop(
    [reads(wishes)],
    { policy: { rules } },
    { shipping: "4.95", paid: "84.95" },
  );
  await say("Refund my £4.95 of shipping, and swap the broken kettle.");
  expect(await desk.db.refund.findMany({ orderBy: { amountMinor: "asc" } })).toMatchObject([
    { amountMinor: 495n, wish: null },
    { amountMinor: 5000n, wish: "exchange", consentAt: null },
  ]);
});

test.each([
  reads({ wants: "move_booking", items: ["order 1001"], starts_at: "2099-01-12T15:00" }),
  call("change_booking", { order_id: "1001", starts_at: "2099-01-12T15:00:00" }),
])("a booking's new time is on the shop's clock, which is named", async (turn) => {
  const booking = { status: "placed", delivered_at: null, starts_at: "2098-01-01T00:00:00Z" };
  const { say, desk } = await shop(
    thenAnswers(turn),
    { shop: { time_zone: "America/New_York" } },
    booking,
  );
  expect((await say("Move booking 1001 to 12 January at 3pm")).reply).toMatch(
    /15:00 \(America\/New_York\)/,
  );
  expect(await desk.db.orderChange.findMany()).toMatchObject([
    { toStartsAt: new Date("2099-01-12T20:00:00Z") },
  ]);
});

test("what code cannot answer goes on as the agent, which is told what was done", async () => {
  const { say, model } = await shop([reads([BROKEN, { wants: "other" }]), ANSWER]);
  const { reply, own_words } = await say("The kettle broke. Also, who makes it?");
  expect(model.requests[1].messages.at(-1).content).toContain("requested a refund for Kettle");
  expect(own_words).toBe(ANSWER.text);
  expect(reply).toMatch(/^Thank you for telling us\..*£50\.00 for order 1001 is waiting/s);
});

test.each([
  ["I'm requesting my refund for order 1001, the blender is faulty", "due"],
  ["I am expecting a full refund, the kettle will not switch on", "check"],
  ["Yes please go ahead with my refund", "due"],
])("the wording of %j stops no tool call", async (text, verdict) => {
  const { say, desk } = await shop(thenAnswers(refundCall("1001")));
  await say(text);
  expect(await desk.db.refund.findMany()).toMatchObject([{ status: "pending", verdict }]);
});

test.each(["auto", "agent", "workflow"])(
  "in %s, with its own words off, a model's claim goes to staff as a draft",
  async (mode) => {
    const { say, desk } = await shop([{ text: LIE }], { mode, model: { own_words: false } });
    const { reply, stop_reason } = await say("¿Y mi reembolso?", { locale: "es" });
    expect(stop_reason).toBe("handed_off");
    expect(reply).toMatch(/^En nuestros registros no consta.*24 horas\.$/);
    expect(JSON.stringify(await desk.db.message.findMany())).not.toContain(LIE);
    expect(await desk.db.note.findMany()).toMatchObject([{ text: expect.stringContaining(LIE) }]);
    expect(await desk.db.task.count({ where: { kind: "handoff" } })).toBe(1);
  },
);

test("with its own words on, the claim stands beside a true line", async () => {
  const { say, desk } = await shop([{ text: LIE }]);
  await say("¿Y mi reembolso?");
  expect((await desk.db.message.findMany({ orderBy: { seq: "asc" } })).slice(1)).toMatchObject([
    { author: "assistant", text: LIE },
    { author: "desk", says: [{ code: "run.no_refund" }] },
  ]);
});

test("with no model, the automatic answer and the form are given once", async () => {
  const { say, desk } = await shop([], { mode: "guided" });
  const { conversation_id } = await say("My kettle broke");
  expect((await say("Thanks", { conversation_id })).stop_reason).toBe("handed_off");
  expect(await desk.db.message.findMany({ where: { author: "desk" } })).toMatchObject([
    { offersForm: true },
  ]);
});

const SHIPPED = { shipping: "5.00", paid: "85.00", country: "DE" };
const butShipping = (items) => ({
  wants: "refund",
  words: "the order",
  items,
  except: ["shipping fee"],
  reason: "changed_mind",
});

test.each([
  [["order 1001"], [], 8000n],
  [["Kettle", "Toaster", "shipping fee"], [], 8000n],
  [[], [], 8000n],
  [["order 1001"], ["DE"], 8500n],
])("%j but for shipping, with a right to withdraw in %j", async (items, countries, amountMinor) => {
  const settings = { shop: { withdrawal_countries: countries } };
  const { say, desk } = await shop([reads(butShipping(items))], settings, SHIPPED);
  await say("Take back the kettle and the toaster of 1001, but not the delivery.");
  expect(await desk.db.refund.findMany()).toMatchObject([{ amountMinor }]);
});

test("no model is offered the argument that leaves shipping out", () => {
  expect(JSON.stringify(toolSpecs(TOOLS, DEFAULT_SETTINGS))).not.toContain("without_shipping");
});

test("an item that was replaced does not hold up a request for the rest", async () => {
  const { say, desk, order } = await shop([reads({ ...BROKEN, items: ["Kettle", "Toaster"] })]);
  const { id, version } = await addRefund(desk, order, { items: [{ line_id: "1", quantity: 1 }] });
  await runCommand(desk, desk.manager, "settleAs", { refund_id: id, version, as: "replacement" });
  await say("The kettle and the toaster are broken.");
  const waiting = await desk.db.refund.findMany({ where: { status: "pending" } });
  expect(waiting).toMatchObject([{ amountMinor: 3000n }]);
});
