import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { mailCustomerLink } from "@/lib/access/customer-links";
import { DAY_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { expireTranscripts } from "@/lib/operations/privacy/expire-transcripts";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { attachPhoto } from "@/lib/support/attachments/attach-photo";
import { answerCase } from "@/lib/support/cases/answer-case";
import { raiseOverdue } from "@/lib/support/cases/overdue";
import { ANSWER, agentDesk, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { addOrder, addRefund, askRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { hasServer, type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { askForPerson } from "./ask-for-person";
import { handBack } from "./hand-back";
import { formInput } from "./inputs";
import { withdrawRequest } from "./own-request";
import { submitForm } from "./submit-form";

const database = hasServer ? "server" : "embedded";
const FOUR_MUGS = {
  lines: [{ id: "1", name: "Mug", quantity: 4, unit_price: "10.00" }],
  paid: "40.00",
};
const OLD = { placed_at: "2020-01-01", delivered_at: "2020-01-02" };
const mugs = (quantity: number) => ({ items: [{ line_id: "1", quantity }] });

function send(desk: TestDesk, order: Order, changes: object = {}) {
  const form = { request_id: randomUUID(), order_id: order.id, reason: "damaged", ...changes };
  return submitForm(desk, order.customerId, formInput.parse(form));
}

const call = (desk: TestDesk, { customerId }: Order, about: object = {}) =>
  askForPerson(desk, customerId, { request_id: randomUUID(), ...about });

const photo = (desk: TestDesk, { customerId }: Order, conversation_id?: string) =>
  attachPhoto(desk, customerId, { request_id: randomUUID(), conversation_id }, SAMPLE_PHOTO);

const waiting = (desk: TestDesk) =>
  desk.db.refund.findMany({ where: { status: "pending" }, orderBy: { id: "asc" } });

const handOvers = (desk: TestDesk) =>
  desk.db.task.findMany({ where: { kind: "handoff", closedAt: null } });

async function askCustomer(desk: TestDesk): Promise<string> {
  const found = await desk.db.case.findFirstOrThrow();
  await desk.db.$transaction((tx) =>
    answerCase({ desk, tx, staff: desk.support, found }, { text: "A photo?", next: "wait" }),
  );
  return (await desk.db.case.findFirstOrThrow()).conversationId ?? "";
}

test("one mug of four, then three, is three mugs for £30, in the same case and place", async () => {
  const desk = await testDesk({ database });
  const order = await addOrder(desk, FOUR_MUGS);
  const { conversationId } = must(
    await send(desk, order, { ...mugs(1), words: "One is cracked." }),
  );
  await desk.db.case.updateMany({ data: { assigneeId: desk.support.id, withStaff: true } });
  const { id, openedAt } = await desk.db.case.findFirstOrThrow();
  desk.clock.advance(60_000);
  const { offersChange } = must(await send(desk, order, mugs(3)));
  const form = { ...mugs(3), corrects: offersChange?.refundId, request_id: "twice" };
  const answers = await Promise.all([send(desk, order, form), send(desk, order, form)]);
  expect(answers.map((answer) => must(answer).outcome)).toEqual(["requested", "requested"]);
  expect(await waiting(desk)).toMatchObject([
    { amountMinor: 3000n, conversationId, customerWords: "One is cracked." },
  ]);
  expect(await desk.db.case.findMany()).toMatchObject([
    { id, openedAt, closedAt: null, assigneeId: desk.support.id, withStaff: true },
  ]);
});

test("Changed mind, then Damaged, offers a change that keeps the hold; the API repeats", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  must(await send(desk, order, { reason: "changed_mind" }));
  await desk.db.case.updateMany({ data: { escalated: true } });
  expect(must(await askRefund(desk, order)).repeat).toBe(true);
  expect(must(await send(desk, order, { reason: "changed_mind" })).offersChange).toBeUndefined();
  const words = "It has a dent.";
  const { offersChange } = must(await send(desk, order, { words }));
  must(await send(desk, order, { words, corrects: offersChange?.refundId }));
  expect(await waiting(desk)).toMatchObject([{ reason: "damaged", customerWords: words }]);
  expect(await desk.db.case.findMany()).toMatchObject([{ escalated: true, closedAt: null }]);
  expect(await handOvers(desk)).toEqual([]);
});

test("a refused correction changes nothing", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk, FOUR_MUGS);
  must(await send(desk, order, mugs(1)));
  const [{ id: corrects }] = await waiting(desk);
  const { db } = desk;
  const rows = async () => [
    await db.refund.findMany({ include: { claims: true } }),
    await db.case.findMany({ include: { tasks: true } }),
    await db.order.findMany(),
    await db.auditEntry.count(),
    await db.message.count(),
  ];
  const before = await rows();
  desk.clock.advance(40 * DAY_MS);
  for (const quantity of [5, 2])
    expect(await send(desk, order, { ...mugs(quantity), corrects })).toMatchObject({
      message: expect.stringContaining("still stands"),
    });
  expect(await rows()).toEqual(before);
});

test("a request for a further unit is still for further units once corrected", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk, FOUR_MUGS);
  await addRefund(desk, order, mugs(1));
  const second = await addRefund(desk, order, { ...mugs(1), additional: true });
  must(await send(desk, order, { ...mugs(2), corrects: second.id }));
  expect(await waiting(desk)).toMatchObject([{ amountMinor: 1000n }, { amountMinor: 2000n }]);
});

test("of a correction and an approval at once, exactly one happens", async () => {
  const desk = await testDesk({ database });
  for (const approvesFirst of [true, false, true, false]) {
    const order = await addOrder(desk, FOUR_MUGS);
    const { id, version } = await addRefund(desk, order, mugs(1));
    const approve = () => approveRefund(desk, desk.manager, { refund_id: id, version });
    const correct = () => send(desk, order, { ...mugs(3), corrects: id });
    const acts = approvesFirst ? [approve, correct] : [correct, approve];
    const answers = await Promise.all(acts.map((act) => act()));
    expect(answers.filter(({ ok }) => !ok)).toMatchObject([{ code: "already_decided" }]);
    const live = { orderId: order.id, status: { not: "withdrawn" } } as const;
    expect(await desk.db.refund.count({ where: live })).toBe(1);
  }
});

test("a customer withdraws only their own request, and only while it waits", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const other = await addOrder(desk, { customer: { email: "other@example.com" } });
  const { id } = await addRefund(desk, order);
  const missing = { code: "refund_not_found" };
  expect(await withdrawRequest(desk, other.customerId, id)).toMatchObject(missing);
  expect(await send(desk, other, { corrects: id })).toMatchObject(missing);
  expect(await send(desk, await addOrder(desk), { corrects: id })).toMatchObject(missing);
  must(await withdrawRequest(desk, order.customerId, id));
  expect(await desk.db.case.findMany()).toMatchObject([{ outcome: "withdrawn" }]);
  expect(await withdrawRequest(desk, order.customerId, id)).toMatchObject({ kind: "conflict" });
  const offered = await addRefund(desk, order, {
    origin: { actor: desk.support, source: "staff" },
  });
  expect(await withdrawRequest(desk, order.customerId, offered.id)).toMatchObject({
    code: "not_yours_to_change",
  });
});

test("each refusal that a person is asked to look at opens its own case again", async () => {
  const desk = await testDesk();
  const [order, old] = [await addOrder(desk), await addOrder(desk, OLD)];
  const { conversationId: conversation_id } = must(await send(desk, order));
  const [{ id: refund_id, version }] = await waiting(desk);
  must(await rejectRefund(desk, desk.support, { refund_id, version, note: "No fault." }));
  must(await send(desk, old, { conversation_id }));
  for (const about of [{ refund_id }, { order_id: old.id }, { order_id: old.id }])
    must(await call(desk, order, { conversation_id, ...about }));
  const reopened = { kind: "handoff", closedAt: null, withStaff: true };
  expect(await desk.db.case.findMany()).toMatchObject([reopened, reopened]);
  expect(await handOvers(desk)).toHaveLength(2);
  const other = await addOrder(desk, { customer: { email: "other@example.com" } });
  for (const about of [{ refund_id }, { order_id: old.id }])
    expect(await call(desk, other, about)).toMatchObject({ kind: "not_found" });
});

test("the assistant's refusal offers a person, and leads to its case once that is closed", async () => {
  const { desk, say } = await agentDesk(thenAnswers(refundCall("1001")));
  const order = await addOrder(desk, { ...OLD, id: "#1001" });
  const { conversation_id } = await say("The kettle is broken, refund it");
  expect(await desk.db.message.count({ where: { refusedOrderId: order.id } })).toBe(1);
  await desk.db.task.updateMany({ data: { closedAt: desk.clock.now(), outcome: "agreed" } });
  must(await call(desk, order, { conversation_id }));
  expect(await desk.db.case.findMany()).toMatchObject([{ orderId: order.id, closedAt: null }]);
});

test("three calls for a person make one case, which takes the first words and no model", async () => {
  const { desk, model, say } = await agentDesk(() => ANSWER, { database });
  const order = await addOrder(desk);
  const calls = await Promise.all([1, 2, 3].map(() => call(desk, order)));
  const conversation_id = must(calls[0]).conversationId;
  for (const text of [`An exchange on ${order.id}`, "Size 32"])
    await say(text, { conversation_id });
  expect(model.requests).toHaveLength(0);
  expect(await desk.db.task.findMany()).toMatchObject([
    { customerWords: `An exchange on ${order.id}` },
  ]);
  must(await handBack(desk, desk.support, { conversation_id, seen_seq: 2 ** 30 }));
  await say("Thanks", { conversation_id });
  expect(model.requests).toHaveLength(1);
});

test.each(["agent", "guided"])("in %s mode an answer to staff adds no task", async (mode) => {
  const { desk, model, say } = await agentDesk(() => ANSWER, { settings: { mode } });
  await addRefund(desk, await addOrder(desk, { id: "1001" }));
  for (const id of ["1004", "2"]) await addOrder(desk, { id });
  const conversation_id = await askCustomer(desk);
  for (const text of ["I dropped it 2 times", "It is 1001, not 1004"])
    await say(text, { conversation_id });
  expect(model.requests).toHaveLength(0);
  expect(await desk.db.task.findMany()).toMatchObject([{ kind: "refund" }]);
  expect(await desk.db.case.findMany()).toMatchObject([{ asideUntil: null }]);
  await say("Where is order 1004?", { conversation_id });
  expect(model.requests).toHaveLength(mode === "agent" ? 1 : 0);
});

test("a hand-over that the model's failure caused does not silence it", async () => {
  const turns = [{ text: "" }];
  const { desk, model, say } = await agentDesk(() => turns.shift() ?? ANSWER);
  const { conversation_id } = await say("Hello");
  expect(await handOvers(desk)).toHaveLength(1);
  await say("Hello again", { conversation_id });
  expect(model.requests).toHaveLength(2);
});

test("the sign-in link leads back to staff's question, and a photo there reaches its case", async () => {
  // No worker runs, so nothing connects to it.
  const desk = await testDesk({ env: { SMTP_URL: "smtp://127.0.0.1:2525" } });
  const order = await addOrder(desk);
  await addRefund(desk, order);
  const conversationId = await askCustomer(desk);
  await mailCustomerLink(desk, { email: CUSTOMER_EMAIL, client: "127.0.0.1", conversationId });
  expect(await desk.db.mail.count({ where: { text: { contains: `&c=${conversationId}` } } })).toBe(
    1,
  );
  must(await photo(desk, order, conversationId));
  expect(await desk.db.case.findMany()).toMatchObject([{ asideUntil: null }]);
  expect(await handOvers(desk)).toEqual([]);
});

test("a photo alone reaches staff, until a request shows it", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const { conversationId } = must(await photo(desk, order));
  expect(await handOvers(desk)).toMatchObject([{ conversationId }]);
  must(await send(desk, order, { conversation_id: conversationId }));
  expect(await handOvers(desk)).toEqual([]);
  expect(await desk.db.case.findMany()).toMatchObject([{ kind: "refund" }]);
});

test("words on a repeated form reach the case of the first", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  must(await send(desk, order));
  must(await send(desk, order));
  expect(await handOvers(desk)).toEqual([]);
  must(await send(desk, order, { words: "It also sparked." }));
  expect(await handOvers(desk)).toMatchObject([{ customerWords: "It also sparked." }]);
  expect(await desk.db.case.count()).toBe(1);
});

test("a refusal that nobody closes lapses, which frees its chat; till then erasure links to it", async () => {
  const desk = await testDesk({ settings: { retention: { transcript_days: 30 } } });
  must(await send(desk, await addOrder(desk, OLD), { words: "It broke." }));
  const { id } = await desk.db.case.findFirstOrThrow();
  desk.clock.advance(29 * DAY_MS);
  await raiseOverdue(desk);
  expect(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL)).toMatchObject({
    links: [{ href: `/inbox?case=${id}` }],
  });
  desk.clock.advance(2 * DAY_MS);
  for (const escalated of [true, false]) {
    await desk.db.case.updateMany({ data: { escalated } });
    await raiseOverdue(desk);
    expect((await desk.db.case.findFirstOrThrow()).outcome).toBe(escalated ? null : "lapsed");
  }
  await expireTranscripts(desk);
  expect(await desk.db.message.count({ where: { text: { contains: "It broke." } } })).toBe(0);
  must(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL));
});

test("staff read the time that a customer was promised on the shop's clock, as the customer does", async () => {
  const shop = { time_zone: "Asia/Kolkata", opening_hours: { mon: "09:00-17:00" } };
  const desk = await testDesk({ settings: { shop } });
  must(await call(desk, await addOrder(desk)));
  const { text } = await desk.db.message.findFirstOrThrow({ where: { author: "desk" } });
  expect(text).toMatch(/\d\d:\d\d \(Asia\/Kolkata\)/);
  expect(text).not.toContain("UTC");
});
