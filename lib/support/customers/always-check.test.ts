import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { ALWAYS_CHECK } from "@/lib/refunds/circumstances";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import {
  addLateRefund,
  addStandingApproval,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { testDesk } from "@/lib/testing/test-desk";
import { setAlwaysCheck } from "./always-check";

async function waiting() {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const refund = await addLateRefund(desk);
  const mark = (always_check: boolean, staff = desk.support) =>
    setAlwaysCheck(desk, staff, { customer_id: refund.customerId, always_check });
  return { desk, refund, mark };
}

test("waiting and later requests become a check, until a manager takes the mark off", async () => {
  const { desk, refund, mark } = await waiting();
  must(await mark(true));
  must(await mark(true));
  await addLateRefund(desk);
  await applyStandingApprovals(desk);
  const checked = {
    status: "pending",
    verdict: "check",
    facts: expect.arrayContaining([{ text: ALWAYS_CHECK, bearing: "silent" }]),
  };
  expect(await desk.db.refund.findMany()).toMatchObject([checked, checked]);
  expect((await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 })).ok).toBe(
    false,
  );
  expect(await mark(false)).toMatchObject({ kind: "forbidden" });
  must(await mark(false, desk.manager));
  expect(await desk.db.refund.count({ where: { verdict: "due" } })).toBe(2);
  const log = await desk.db.auditEntry.findMany({
    where: { subjectId: refund.customerId },
    orderBy: { seq: "asc" },
  });
  expect(log.map(({ action }) => action)).toEqual(["customer.flagged", "customer.unflagged"]);
});

test("a request that was stored while the mark was being set is left to a person", async () => {
  const { desk, refund } = await waiting();
  await desk.db.customer.updateMany({ data: { alwaysCheck: true } });
  await applyStandingApprovals(desk);
  expect(await standingOutcome(desk, refund)).toBe(ALWAYS_CHECK);
});

test("the mark takes back an unsent standing approval, and leaves a person's alone", async () => {
  const { desk, refund, mark } = await waiting();
  await applyStandingApprovals(desk);
  expect(await standingOutcome(desk, refund)).toBe("approved");
  const looked = await addLateRefund(desk);
  must(await approveRefund(desk, desk.manager, { refund_id: looked.id, version: 1 }));
  must(await mark(true));
  expect(await standingOutcome(desk, refund)).toBe("pending");
  expect(await standingOutcome(desk, looked)).toBe("approved");
});
