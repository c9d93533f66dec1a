import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { ENGLISH, speak } from "@/lib/domain/saying";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { findOwnOrder } from "@/lib/orders/own-orders";
import { moveRefund } from "@/lib/refunds/move-refund";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { submitRefund } from "@/lib/refunds/submit-refund";
import { refundSaid } from "@/lib/refunds/tell-customer";
import { agentDesk, call, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { everyRow } from "@/lib/testing/every-row";
import type { Turn } from "@/lib/testing/model-server";
import { addOrder, addRefund, askRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import {
  addLateOrder,
  addStandingApproval,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { chatOrders } from "@/lib/views/chat/orders";
import { runCommand } from "../cases/door";
import { askForPerson } from "../conversations/ask-for-person";
import { submitForm } from "../conversations/submit-form";
import { linkOrder, unlinkOrder } from "./link-order";

const RECIPIENT = "recipient@example.com";

async function gift(given?: TestDesk, changes: object = {}) {
  const desk = given ?? (await testDesk());
  const order = await addLateOrder(desk, { id: "gift", ...changes });
  await addOrder(desk, { id: "private" });
  must(await linkOrder(desk, desk.support, { order_id: "gift", email: RECIPIENT }));
  const { id: customerId } = await desk.db.customer.findUniqueOrThrow({
    where: { email: RECIPIENT },
  });
  const form = (who: string, more: object = {}) =>
    submitForm(desk, who, {
      request_id: randomUUID(),
      order_id: "gift",
      reason: "damaged",
      additional: false,
      ...more,
    });
  const unlink = async () =>
    must(await unlinkOrder(desk, desk.support, { order_id: "gift", customer_id: customerId }));
  return { desk, order, customerId, theirs: { id: "gift", customerId }, form, unlink };
}

test("a linked person sees that one order until unlinked, and the log names no address", async () => {
  const { desk, customerId, form, unlink } = await gift();
  must(await linkOrder(desk, desk.support, { order_id: "gift", email: RECIPIENT }));
  expect((await chatOrders(desk.db, customerId, {}, ENGLISH)).data).toMatchObject([{ id: "gift" }]);
  expect((await findOwnOrder(desk.db, customerId, "private")).ok).toBe(false);
  expect(await form(customerId, { order_id: "private" })).toMatchObject({ kind: "not_found" });
  expect(await askRefund(desk, { id: "private", customerId })).toMatchObject({ kind: "not_found" });
  await unlink();
  expect((await chatOrders(desk.db, customerId, {}, ENGLISH)).data).toEqual([]);
  expect(await form(customerId)).toMatchObject({ kind: "not_found" });
  const log = await desk.db.auditEntry.findMany({
    where: { subjectId: "gift" },
    orderBy: { seq: "asc" },
  });
  expect(log.map(({ action }) => action)).toEqual(["order.linked", "order.unlinked"]);
  expect(JSON.stringify(log)).not.toContain("recipient");
});

test("the owner's address and an unknown order cannot be linked", async () => {
  const { desk } = await gift();
  const link = (order_id: string, email: string) =>
    linkOrder(desk, desk.support, { order_id, email });
  expect(await link("gift", CUSTOMER_EMAIL)).toMatchObject({ code: "is_owner" });
  expect(await link("none", RECIPIENT)).toMatchObject({ kind: "not_found" });
});

test.each(["owner", "recipient"])(
  "units that the %s asked for are not refunded again, nor shown to the other",
  async (who) => {
    const { desk, order, customerId, form } = await gift();
    const [first, second] =
      who === "owner" ? [order.customerId, customerId] : [customerId, order.customerId];
    must(await form(first));
    const { conversationId, outcome } = must(await form(second));
    expect(outcome).toBe("repeat");
    await form(second, { additional: true });
    expect(await desk.db.refund.findMany()).toMatchObject([{ customerId: first }]);
    expect(
      await desk.db.message.count({ where: { conversationId, refundId: { not: null } } }),
    ).toBe(0);
  },
);

test("the assistant reads none of the owner's words or refunds to a linked person", async () => {
  let turn: Turn = {};
  const { desk, model, say } = await agentDesk(thenAnswers(() => turn));
  const { order } = await gift(desk, {
    notes: "Leave at Secret Lane",
    incidents: [{ text: "Secret call" }],
  });
  const { id, version } = await addRefund(desk, order);
  for (turn of [call("list_orders"), call("get_order", { order_id: "gift" }), refundCall("gift")])
    await say("My kettle is broken.", { customer_email: RECIPIENT });
  const read = JSON.stringify(model.requests);
  expect(read).toContain("Kettle");
  for (const secret of ["Secret", CUSTOMER_EMAIL, id, '\\"private\\"'])
    expect(read).not.toContain(secret);
  expect(await desk.db.refund.findMany()).toMatchObject([{ id, version }]);
});

test("the case and the customer are told where the money goes, and a person decides", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const refund = await addRefund(desk, (await gift(desk)).theirs, { reason: "late" });
  await applyStandingApprovals(desk);
  expect(refund.verdict).toBe("check");
  expect(await standingOutcome(desk, refund)).toBe("pending");
  expect(JSON.stringify(refund.facts)).toContain("goes back to the order's own payment");
  expect(speak(refundSaid(refund), ENGLISH)).toContain("the payment that the order was made with");
});

test("each has their own case, and a hold on one covers the other", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const { order, theirs } = await gift(desk);
  await askRefund(desk, theirs, { reason: "unheard_of" });
  const held = await desk.db.case.findFirstOrThrow();
  must(await runCommand(desk, desk.support, "escalate", { case_id: held.id }));
  const refund = await addRefund(desk, order, { reason: "late" });
  await askRefund(desk, order, { reason: "unheard_of" });
  await applyStandingApprovals(desk);
  expect(await standingOutcome(desk, refund)).toBe("It was escalated");
  expect(
    await runCommand(desk, desk.support, "approve", { refund_id: refund.id, version: 1 }),
  ).toMatchObject({ code: "on_hold" });
  expect(await desk.db.task.count({ where: { kind: "declined" } })).toBe(2);
  expect(await desk.db.task.count({ where: { caseId: held.id } })).toBe(1);
});

test("a form's words stay with their writer, who is never offered the other's request", async () => {
  const { desk, order, customerId, form } = await gift();
  const { id } = await addRefund(desk, order);
  const answer = must(await form(customerId, { reason: "changed_mind", words: "My own words" }));
  expect(answer.offersChange).toBeUndefined();
  expect(
    await desk.db.task.findMany({
      where: { customerWords: "My own words" },
      include: { case: true },
    }),
  ).toMatchObject([{ customerId, case: { customerId } }]);
  expect(await form(customerId, { corrects: id })).toMatchObject({ kind: "not_found" });
  must(await askForPerson(desk, customerId, { request_id: "1", order_id: "gift" }));
});

test("only the owner cancels", async () => {
  const { desk, customerId, form } = await gift(undefined, {
    status: "placed",
    delivered_at: null,
  });
  expect(must(await form(customerId, { reason: "cancelled" })).outcome).toBe("declined");
  expect(await desk.db.orderChange.count()).toBe(0);
});

test("staff and the API start a refund in the linked person's name", async () => {
  const { desk, customerId } = await gift();
  must(await askForPerson(desk, customerId, { request_id: "1" }));
  const { id: case_id } = await desk.db.case.findFirstOrThrow();
  const start = (order_id: string) =>
    runCommand(desk, desk.support, "start", {
      case_id,
      order_id,
      request_id: order_id,
      ask: { kind: "goodwill", amount: "1.00", note: "Sorry." },
    });
  expect(await start("private")).toMatchObject({ kind: "not_found" });
  expect(must(await start("gift")).caseId).toBe(case_id);
  must(
    await submitRefund(desk, desk.support, "api", {
      customer_email: RECIPIENT,
      order_id: "gift",
      reason: "late",
      request_id: "2",
    }),
  );
  expect(await desk.db.refund.findMany()).toMatchObject([{ customerId }, { customerId }]);
});

test("a failed payout of theirs can be made good, and unlinking reopens an approval", async () => {
  const { desk, theirs, unlink } = await gift();
  const approve = async (refund_id: string) => {
    must(await runCommand(desk, desk.manager, "approve", { refund_id, version: 1 }));
    return desk.db.refund.findUniqueOrThrow({ where: { id: refund_id } });
  };
  const failed = await approve((await addRefund(desk, theirs, { reason: "late" })).id);
  await moveRefund(desk, desk.db, failed, { to: "failed", actor: DESK });
  must(await runCommand(desk, desk.manager, "payByHand", { refund_id: failed.id, reference: "b" }));
  const { id } = await approve((await addRefund(desk, theirs)).id);
  await unlink();
  expect(await desk.db.refund.findUnique({ where: { id } })).toMatchObject({
    status: "pending",
    statusDetail: expect.stringContaining("no longer linked"),
  });
});

test("a link outlasts a re-import, but not a change of owner", async () => {
  const { desk } = await gift();
  await addOrder(desk, { id: "gift", notes: "Changed" });
  expect(await desk.db.orderLink.count()).toBe(1);
  await addOrder(desk, { id: "gift", customer: { email: "other@example.com" } });
  expect(await desk.db.orderLink.count()).toBe(0);
});

test.each([
  [CUSTOMER_EMAIL, "Secret"],
  [RECIPIENT, RECIPIENT],
])("erasing %s waits for the refund, then ends the link", async (address, secret) => {
  const { desk, theirs } = await gift(undefined, { incidents: [{ text: "Secret call" }] });
  const refund = await addRefund(desk, theirs);
  expect(await eraseCustomer(desk, desk.admin, address)).toMatchObject({
    code: "unfinished_business",
  });
  await moveRefund(desk, desk.db, refund, { to: "withdrawn", actor: DESK });
  must(await eraseCustomer(desk, desk.admin, address));
  expect(await desk.db.orderLink.count()).toBe(0);
  expect(await desk.db.customer.count({ where: { erasedAt: null } })).toBe(1);
  expect(JSON.stringify(await everyRow((sql) => desk.db.$queryRawUnsafe(sql)))).not.toContain(
    secret,
  );
});
