import { expect, onTestFinished, test } from "vitest";
import { sendMail } from "@/lib/desk/outbox/send-mail";
import { customerActor } from "@/lib/domain/actor";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { runCommand } from "@/lib/support/cases/door";
import { escalate } from "@/lib/support/cases/holds";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { startSmtpServer } from "@/lib/testing/smtp-server";
import { testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "./approve-refund";
import { undoApproval } from "./undo-approval";
import { withdrawOwn } from "./withdraw-own";

async function approvedRefund({ order: changes = {}, source = "guided" } = {}) {
  const smtp = await startSmtpServer();
  onTestFinished(smtp.close);
  const desk = await testDesk({ env: smtp.env, settings: { approval: { undo_seconds: 60 } } });
  const order = await addOrder(desk, { id: "A", ...changes });
  const { conversationId } = must(await askForPerson(desk, order.customerId, { request_id: "r" }));
  const origin = { actor: customerActor(order.customerId), source, conversationId };
  const { id } = await addRefund(desk, order, { origin });
  const act = async (action) => {
    const { version } = await desk.db.refund.findUniqueOrThrow({ where: { id } });
    must(await action(desk, desk.manager, { refund_id: id, version }));
  };
  await act(approveRefund);
  /** Lets the time to undo pass, and gives the first line of every mail that has gone. */
  const mailed = async () => {
    desk.clock.advance(2 * MINUTE_MS);
    const where = { key: { startsWith: "refund:" } };
    const mails = await desk.db.mail.findMany({ where, orderBy: { id: "asc" } });
    for (const mail of mails) await sendMail(desk, mail.id);
    expect(await desk.db.mail.count({ where: { ...where, sentAt: null } })).toBe(0);
    return mails.map(({ text }) => text.split("\n")[0]);
  };
  const said = async () => {
    const where = { text: { contains: "Your refund" } };
    return (await desk.db.message.findMany({ where, orderBy: { seq: "asc" } })).map((m) => m.text);
  };
  return { desk, id, act, mailed, said };
}

const priced = (paid) => ({
  id: "A",
  paid,
  lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: paid }],
});
const APPROVED = "Your refund of £50.00 for order A is approved.";
const LOWERED = expect.stringContaining("lowered from £50.00 to £20.00");
const correction = (amount) => expect.stringMatching(`^A correction.*${amount}.*is waiting`);

test("an approved refund that shrinks is told once, in the chat and by mail", async () => {
  const { desk, mailed, said } = await approvedRefund();
  await mailed();
  await addOrder(desk, priced("20.00"));
  await addOrder(desk, priced("20.00"));
  expect(await mailed()).toEqual([APPROVED, LOWERED]);
  expect(await said()).toEqual([LOWERED]);
});

test("one that shrinks before its mail has gone is mailed only at the new amount", async () => {
  const { desk, mailed } = await approvedRefund();
  await addOrder(desk, priced("20.00"));
  expect(await mailed()).toEqual(["Your refund of £20.00 for order A is approved."]);
});

test("one that shrinks and goes back to staff is never called still approved", async () => {
  const { desk, mailed, said } = await approvedRefund();
  await mailed();
  await addOrder(desk, { id: "A", refunded_elsewhere: "30.00" });
  expect(await mailed()).toEqual([APPROVED, correction("£20.00")]);
  expect(await said()).toEqual([correction("£20.00")]);
});

test.each([true, false])("marked paid is told (approval mailed: %s)", async (wasMailed) => {
  const { desk, id, mailed, said } = await approvedRefund();
  const before = wasMailed ? await mailed() : [];
  must(await runCommand(desk, desk.support, "markPaid", { refund_id: id, reference: "bank-1" }));
  const paid = "Your refund of £50.00 for order A has been paid.";
  expect(await mailed()).toEqual([...before, paid]);
  expect(await said()).toEqual([paid]);
});

test("an undo is corrected only if the approval had been mailed, and only once", async () => {
  const { act, mailed, said } = await approvedRefund();
  await act(undoApproval);
  expect([await mailed(), await said()]).toEqual([[], []]);
  await act(approveRefund);
  await mailed();
  await act(undoApproval);
  await mailed();
  await act(approveRefund);
  await act(undoApproval);
  expect(await mailed()).toEqual([APPROVED, correction("£50.00")]);
  expect(await said()).toEqual([correction("£50.00")]);
});

test("a hold corrects an approval that was mailed", async () => {
  const payment = { provider: "stripe", reference: "pi_1" };
  const { desk, mailed } = await approvedRefund({ order: { payment } });
  await mailed();
  const held = await desk.db.case.findFirstOrThrow({ where: { orderId: "A" } });
  await desk.db.$transaction((tx) => escalate(desk, tx, desk.support, held, "Chargeback"));
  expect(await mailed()).toEqual([APPROVED, correction("£50.00")]);
});

test("staff cannot quietly withdraw a refund that the customer has been mailed about", async () => {
  const { act, mailed } = await approvedRefund({ source: "staff" });
  await mailed();
  await act(undoApproval);
  await act(withdrawOwn);
  expect(await mailed()).toEqual([APPROVED, "Your refund of £50.00 for order A was withdrawn."]);
});
