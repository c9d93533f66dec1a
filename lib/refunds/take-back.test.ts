import { expect, test } from "vitest";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { must } from "@/lib/domain/result";
import { startRefund } from "@/lib/support/cases/start-refund";
import { addOrder, addRefund, addStaff } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "./approve-refund";
import { lapseFirstApprovals } from "./lapse-approvals";
import { undoApproval } from "./undo-approval";

async function lowered(settings?: object, order: object = {}) {
  const desk = await testDesk({ settings });
  const { id } = await addRefund(desk, await addOrder(desk, { id: "A", ...order }));
  const stored = () => desk.db.refund.findUniqueOrThrow({ where: { id } });
  const act = async (action, staff, more = {}) =>
    must(await action(desk, staff, { refund_id: id, version: (await stored()).version, ...more }));
  await act(approveRefund, desk.manager, { amount: "2.50" });
  return { desk, stored, act };
}

test("lowered to £2.50 by mistake and undone, £50 waits and is held", async () => {
  const { desk, act } = await lowered();
  expect(await act(undoApproval, desk.manager)).toMatchObject({
    status: "pending",
    amountMinor: 5000n,
  });
  expect(await desk.db.order.findFirst()).toMatchObject({ deskMinor: 5000n });
});

test("an undo brings back no more than is left of the order", async () => {
  const { desk, act } = await lowered();
  const ask = { kind: "goodwill", amount: "30.00", note: "Sorry" } as const;
  must(
    await startRefund(desk, desk.support, {
      request_id: "g",
      order_id: "A",
      additional: false,
      ask,
    }),
  );
  expect(await act(undoApproval, desk.manager)).toMatchObject({ amountMinor: 2000n });
});

test("an undo brings back no more than its items are worth now", async () => {
  const { desk, act } = await lowered();
  const lines = [
    { id: "1", name: "Kettle", quantity: 1, unit_price: "35.00" },
    { id: "2", name: "Toaster", quantity: 1, unit_price: "15.00" },
  ];
  await addOrder(desk, { id: "A", lines });
  expect(await act(undoApproval, desk.manager)).toMatchObject({ amountMinor: 3500n });
});

const TWO = {
  approval: { second_approver_above: { GBP: "1.00" }, support_limit: { GBP: "2.00" } },
};

test.each([
  ["is disabled", [{ disabled: true }]],
  ["is disabled and enabled again", [{ disabled: true }, { disabled: false }]],
  ["loses the role", [{ role: "support" }]],
])("a first approval does not count once its giver %s", async (_what, changes) => {
  const { desk, act } = await lowered(TWO);
  for (const change of changes)
    must(await updateStaff(desk, desk.admin, { id: desk.manager.id, ...change }));
  expect(await act(approveRefund, desk.admin)).toMatchObject({
    status: "pending",
    firstApproverId: desk.admin.id,
  });
  const other = await addStaff(desk, "manager", "Other manager");
  expect(await act(approveRefund, other)).toMatchObject({ status: "approved" });
});

test("the desk clears a lapsed approval, with its lowering, and leaves a sound one", async () => {
  const { desk, stored } = await lowered(TWO);
  must(await updateStaff(desk, desk.admin, { id: desk.manager.id, name: "Renamed" }));
  await lapseFirstApprovals(desk);
  expect(await stored()).toMatchObject({ firstApproverId: desk.manager.id });
  must(await updateStaff(desk, desk.admin, { id: desk.manager.id, disabled: true }));
  await lapseFirstApprovals(desk);
  expect(await stored()).toMatchObject({
    firstApproverId: null,
    amountMinor: 5000n,
    statusDetail: "The first approval has lapsed: Renamed was disabled.",
  });
});
