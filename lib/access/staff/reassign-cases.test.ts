import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { runCommand } from "@/lib/support/cases/door";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { reassignCases } from "./reassign-cases";
import { updateStaff } from "./update-staff";

/** Support waits on a refund and on a chat. The admin has a third case. */
async function busyDesk() {
  const desk = await testDesk();
  const { customerId } = await addRefund(desk, await addOrder(desk));
  must(await askForPerson(desk, customerId, { request_id: "1" }));
  await addRefund(desk, await addOrder(desk));
  const cases = () => desk.db.case.findMany({ orderBy: { id: "asc" } });
  for (const [at, { id }] of (await cases()).entries())
    must(
      await runCommand(desk, at < 2 ? desk.support : desk.admin, "ask", {
        case_id: id,
        text: "When?",
      }),
    );
  const takenOver = () =>
    desk.db.conversation.findMany({ where: { takenOverById: { not: null } } });
  return { desk, cases, takenOver, before: await cases() };
}

test("a colleague's cases and chats move in one step, and an open page of one is stale", async () => {
  const { desk, cases, takenOver, before } = await busyDesk();
  const move = { from_id: desk.support.id, to_id: desk.manager.id };
  expect(must(await reassignCases(desk, desk.manager, move))).toEqual({ moved: 2 });
  expect(must(await reassignCases(desk, desk.manager, move))).toEqual({ moved: 0 });
  const moved = { assigneeId: desk.manager.id, asideUntil: "customer_answers" };
  expect(await cases()).toMatchObject([moved, moved, before[2]]);
  expect(await takenOver()).toMatchObject([{ takenOverById: desk.manager.id }]);
  expect(await desk.db.auditEntry.count({ where: { action: "case.assigned" } })).toBe(2);
  const [{ id: case_id, version: case_version }] = before;
  expect(
    await runCommand(desk, desk.support, "write", { case_id, case_version, text: "Hello" }),
  ).toMatchObject({ code: "stale_version" });
});

test("disabling someone returns their cases and chats to the queue, and they get no more", async () => {
  const { desk, cases, takenOver, before } = await busyDesk();
  must(await updateStaff(desk, desk.admin, { id: desk.support.id, disabled: true }));
  const queued = { assigneeId: null, asideUntil: null, closedAt: null };
  expect(await cases()).toMatchObject([queued, queued, before[2]]);
  expect(await takenOver()).toEqual([]);
  expect(await desk.db.auditEntry.count({ where: { action: "case.unassigned" } })).toBe(2);
  expect(
    await reassignCases(desk, desk.admin, { from_id: desk.admin.id, to_id: desk.support.id }),
  ).toMatchObject({ code: "staff_not_found" });
});
