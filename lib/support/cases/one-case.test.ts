import { expect, test } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { must } from "@/lib/domain/result";
import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { testDesk } from "@/lib/testing/test-desk";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { listCases } from "@/lib/views/inbox/case-json";
import { askForPerson } from "../conversations/ask-for-person";
import { submitForm } from "../conversations/submit-form";
import { runCommand } from "./door";

const open = async (desk) => (await listCases(desk.db, { limit: 50 })).data;
const goodwill = { kind: "goodwill", amount: "5.00", note: "For the wait." };

test("one problem is one case from the first word to the payment, and keeps its assignee", async () => {
  const desk = await testDesk();
  const { id: order_id, customerId } = await addOrder(desk);
  const { conversationId: conversation_id } = must(
    await askForPerson(desk, customerId, { request_id: "1" }),
  );
  const [{ id: case_id }] = await open(desk);
  must(
    await runCommand(desk, desk.manager, "handle", {
      case_id,
      handling: { kind: "assign", staff_id: desk.manager.id },
    }),
  );
  for (const reason of ["bored", "damaged"])
    must(
      await submitForm(desk, customerId, { request_id: reason, conversation_id, order_id, reason }),
    );
  const [asked] = await open(desk);
  expect(await open(desk)).toMatchObject([
    { id: case_id, order_id, conversation_id, title: "Refund £50.00: Kettle" },
  ]);

  const refund_id = asked.refund_ids[0];
  must(
    await runCommand(desk, desk.manager, "approve", { refund_id, version: 1, message: "Sorry." }),
  );
  expect(await open(desk)).toMatchObject([{ id: case_id, stage: "to_pay" }]);
  must(await runCommand(desk, desk.support, "markPaid", { refund_id, reference: "bank-1" }));
  must(await runCommand(desk, desk.support, "close", { case_id }));
  expect(await desk.db.case.findMany()).toMatchObject([
    { id: case_id, assigneeId: desk.manager.id, closedAt: expect.any(Date) },
  ]);
});

test("a hold outlasts an undo, a rejection and a new request, until a manager lifts it", async () => {
  const desk = await testDesk({ settings: { approval: { support_limit: { GBP: "100.00" } } } });
  const order = await addOrder(desk);
  const { id: refund_id } = await addRefund(desk, order);
  const [{ id: case_id }] = await open(desk);
  must(
    await runCommand(desk, desk.support, "escalate", { case_id, note: "Do not pay: chargeback" }),
  );
  const held = { kind: "forbidden", message: expect.stringContaining("Do not pay: chargeback") };
  must(await runCommand(desk, desk.manager, "approve", { refund_id, version: 1 }));
  expect(
    await runCommand(desk, desk.support, "markPaid", { refund_id, reference: "b" }),
  ).toMatchObject(held);
  must(await runCommand(desk, desk.manager, "undo", { refund_id, version: 2 }));
  must(await runCommand(desk, desk.manager, "reject", { refund_id, version: 3, note: "No." }));

  const again = { refund_id: (await addRefund(desk, order)).id, version: 1 };
  expect(await runCommand(desk, desk.support, "approve", again)).toMatchObject(held);
  await addRefund(desk, await addOrder(desk));
  const [, other] = await open(desk);
  expect(
    await runCommand(desk, desk.support, "approve", { ...again, case_id: other.id }),
  ).toMatchObject({ kind: "not_found" });
  must(await runCommand(desk, desk.manager, "lift", { case_id }));
  must(await runCommand(desk, desk.support, "approve", again));
});

test("a hold stops a payout that has not left", async () => {
  const { desk, stripe, approved, reread } = await stripeDesk();
  const refund = await approved();
  const { id: case_id } = await desk.db.case.findFirstOrThrow();
  must(await runCommand(desk, desk.support, "escalate", { case_id }));
  await payRefund(desk, refund.id);
  expect([(await reread(refund)).status, stripe.sends()]).toEqual(["pending", []]);
});

test("goodwill from a chat settles the hand-over, and a mistyped one goes without a word", async () => {
  const desk = { ...(await testDesk()), mail: { send: async () => {} } };
  const { id: order_id, customerId } = await addOrder(desk);
  must(await askForPerson(desk, customerId, { request_id: "1" }));
  const [{ id: case_id, version: case_version }] = await open(desk);
  const start = (staff) =>
    runCommand(desk, staff, "start", {
      request_id: staff.id,
      case_id,
      case_version,
      order_id,
      ask: goodwill,
    });
  const { refundId } = must(await start(desk.support));
  expect(await start(desk.manager)).toMatchObject({ code: "stale_version" });
  expect(await desk.db.task.findMany({ where: { closedAt: null } })).toMatchObject([
    { kind: "refund", caseId: case_id },
  ]);
  const told = await desk.db.message.count();
  must(await runCommand(desk, desk.support, "withdraw", { refund_id: refundId, version: 1 }));
  expect([await desk.db.message.count(), await desk.db.mail.count(), await open(desk)]).toEqual([
    told,
    0,
    [],
  ]);
});

test("each case shows its own exchange, with staff's question and every answer", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk, { id: "1001" });
  await addOrder(desk, { id: "1004" });
  const form = { request_id: "f", order_id: "1001", reason: "damaged", words: "dent" };
  const { conversationId: conversation_id } = must(await submitForm(desk, customerId, form));
  const [{ id: case_id }] = await open(desk);
  must(await runCommand(desk, desk.support, "ask", { case_id, text: "How did it happen?" }));
  for (const text of ["I dropped it myself, that made the dent", "And where is order 1004?"])
    must(await acceptMessage(desk, customerId, { request_id: text, conversation_id, text }));
  const { entries } = must(await caseDetail(desk, desk.support, case_id));
  const shown = entries.flatMap(({ line }) => line?.text ?? []).join("\n");
  expect(shown).toMatch(/How did it happen\?[\s\S]*I dropped it myself/);
  expect(shown).not.toContain("1004");
});
