import { expect, test } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { inboxWork } from "@/lib/jobs/workers";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { concludeCase } from "./conclude-case";
import { runCommand } from "./door";
import { handleCase } from "./handle-case";
import { viewCase } from "./viewers";

/** No worker runs, so mail stays in the outbox. */
function deskWithMail(desk) {
  return { ...desk, mail: { send: async () => {} } };
}

async function waitingRefund(reason = "damaged") {
  const desk = deskWithMail(await testDesk());
  const refund = await addRefund(desk, await addOrder(desk), { reason });
  const { id } = await desk.db.case.findFirstOrThrow();
  return {
    desk,
    refund,
    id,
    stored: () => desk.db.case.findUniqueOrThrow({ where: { id } }),
    handle: (handling) => handleCase(desk, desk.support, { case_id: id, handling }),
  };
}

test("a case goes only to an active colleague, and a closed one says who closed it", async () => {
  const { desk, refund, id, stored, handle } = await waitingRefund();
  await desk.db.staff.update({ where: { id: desk.admin.id }, data: { disabled: true } });
  expect(await handle({ kind: "assign", staff_id: desk.admin.id })).toMatchObject({
    code: "staff_not_found",
  });
  must(await handle({ kind: "assign", staff_id: desk.manager.id }));
  expect(await stored()).toMatchObject({ assigneeId: desk.manager.id });
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }));
  must(
    await runCommand(desk, desk.manager, "markPaid", {
      case_id: id,
      refund_id: refund.id,
      reference: "b",
    }),
  );
  expect(await handle({ kind: "bring_back" })).toMatchObject({
    kind: "conflict",
    message: expect.stringContaining(desk.manager.name),
  });
});

test("a question reaches a customer who never chatted, once, and their answer brings the case back", async () => {
  const { desk, refund, id, stored } = await waitingRefund();
  const question = { request_id: "q", case_id: id, case_version: 1, text: "Which part broke?" };
  expect(must(await runCommand(desk, desk.support, "ask", question))).toEqual({ mailed: true });
  must(await runCommand(desk, desk.support, "ask", question));
  expect(await desk.db.message.count({ where: { author: "staff" } })).toBe(1);
  expect(await desk.db.mail.findMany()).toMatchObject([
    { to: "customer@example.com", text: expect.stringContaining("Which part broke?") },
  ]);
  const { conversationId, asideUntil } = await stored();
  expect(asideUntil).toBe("customer_answers");

  must(
    await acceptMessage(desk, refund.customerId, {
      request_id: "a",
      conversation_id: conversationId,
      text: "The lid.",
    }),
  );
  expect(await stored()).toMatchObject({ asideUntil: null, assigneeId: desk.support.id });
  expect(
    await runCommand(desk, desk.support, "ask", { ...question, request_id: "again" }),
  ).toMatchObject({ code: "stale_version", message: expect.stringContaining("The lid.") });
});

test("goods that come back wake the case and turn the refund due, but approve nothing", async () => {
  const { desk, refund, stored, handle } = await waitingRefund("changed_mind");
  must(await handle({ kind: "put_aside", until: "goods_return" }));
  const items = [{ line_id: "1", quantity: 1 }];
  must(await runCommand(desk, desk.support, "receive", { return_id: refund.returnId, items }));
  expect(await stored()).toMatchObject({ asideUntil: null, closedAt: null });
  expect(await desk.db.refund.findFirst()).toMatchObject({
    status: "pending",
    verdict: "due",
    version: 2,
  });
  expect(await desk.db.auditEntry.count({ where: { action: "return.received" } })).toBe(1);
  expect(await handle({ kind: "put_aside", until: "goods_return" })).toMatchObject({
    code: "no_goods_awaited",
  });
});

test("an overdue case tells managers and its assignee once, and never approves itself", async () => {
  const { desk, handle } = await waitingRefund();
  must(await handle({ kind: "assign", staff_id: desk.support.id }));
  desk.clock.advance(23 * HOUR_MS);
  await runJobs(desk, inboxWork);
  expect(await desk.db.alert.count()).toBe(0);
  desk.clock.advance(2 * HOUR_MS);
  await runJobs(desk, inboxWork);
  await runJobs(desk, inboxWork);
  expect(await desk.db.alert.findMany()).toMatchObject([
    { text: "1 case has waited over 24 hours in the inbox." },
  ]);
  const told = (await desk.db.mail.findMany()).map(({ to }) => to);
  expect(told.sort()).toEqual([desk.admin.email, desk.manager.email, desk.support.email].sort());
  expect(await desk.db.refund.findFirst()).toMatchObject({ status: "pending", version: 1 });
});

test("a case that is put aside is not overdue, and comes back by itself after two weeks", async () => {
  const { desk, stored, handle } = await waitingRefund();
  must(await handle({ kind: "put_aside", until: "customer_answers" }));
  desk.clock.advance(13 * DAY_MS);
  await runJobs(desk, inboxWork);
  expect([(await stored()).asideUntil, await desk.db.alert.count()]).toEqual([
    "customer_answers",
    0,
  ]);
  desk.clock.advance(2 * DAY_MS);
  await runJobs(desk, inboxWork);
  expect([(await stored()).asideUntil, await desk.db.alert.count()]).toEqual([null, 1]);
});

test("a turned-down request can be agreed with once, but a waiting refund cannot be closed without a decision", async () => {
  const { desk, id, stored } = await waitingRefund();
  expect(await concludeCase(desk, desk.manager, { case_id: id, outcome: "agreed" })).toMatchObject({
    code: "wrong_outcome",
  });
  expect((await stored()).closedAt).toBeNull();
  await askRefund(desk, await addOrder(desk), { reason: "bored" });
  const declined = {
    case_id: (await desk.db.case.findFirstOrThrow({ where: { kind: "declined" } })).id,
    outcome: "agreed",
  };
  must(await concludeCase(desk, desk.support, declined));
  expect(await concludeCase(desk, desk.manager, declined)).toMatchObject({
    code: "already_closed",
  });
  expect(await desk.db.auditEntry.findMany({ where: { action: "case.agreed" } })).toMatchObject([
    { actorId: desk.support.id },
  ]);
});

test("staff see who else has a case open, until that person moves on or falls silent", async () => {
  const { desk, id } = await waitingRefund();
  const other = await addRefund(desk, await addOrder(desk));
  expect(await viewCase(desk, desk.support, id)).toEqual([]);
  await viewCase(desk, desk.admin, id);
  await viewCase(
    desk,
    desk.admin,
    (await desk.db.case.findFirstOrThrow({ where: { refundId: other.id } })).id,
  );
  expect(await viewCase(desk, desk.manager, id)).toEqual([desk.support.name]);
  desk.clock.advance(13_000);
  expect(await viewCase(desk, desk.manager, id)).toEqual([]);
});
