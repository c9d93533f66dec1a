import { expect, test } from "vitest";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { must } from "@/lib/domain/result";
import { ENGLISH } from "@/lib/domain/saying";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { escalate } from "@/lib/support/cases/holds";
import { agentDesk, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { caseScenes } from "@/lib/testing/case-scenes";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { addStandingApproval } from "@/lib/testing/standing-approvals";
import { testDesk } from "@/lib/testing/test-desk";
import { changeCard } from "./chat/cards";
import { customerRecords } from "./inbox/case-records";
import { listPayouts } from "./money/payouts";
import { customerHistory } from "./orders/customer-history";
import { searchAudit } from "./reports/audit-search";
import { traceOutcomes } from "./runs/trace-outcomes";
import { standingReasons } from "./settings/standing-approvals";

test("a rejection's note is found in the audit log, and shows in the trace", async () => {
  const { desk, say } = await agentDesk(thenAnswers(refundCall("1001")));
  await addOrder(desk, { id: "1001" });
  const { refund_ids } = await say("The kettle in order 1001 is damaged. Please refund it.");
  const note = "The photo shows limescale.";
  must(await rejectRefund(desk, desk.support, { refund_id: refund_ids[0], version: 1, note }));
  expect(await searchAudit(desk.db, { q: "limescale" }, 10)).toMatchObject([
    { action: "refund.rejected" },
  ]);
  const { refunds } = await traceOutcomes(desk.db, await desk.db.run.findFirstOrThrow());
  expect(refunds[0]?.events.at(-1)).toMatchObject({ note });
});

test("a request counts as refunded only once it is approved", async () => {
  const desk = await testDesk();
  const { id, customerId } = await addRefund(desk, await addOrder(desk));
  const counts = async () => [
    await customerRecords(desk.db, { customerId }, desk.clock.now()),
    (await customerHistory(desk.db, customerId, {}))?.totals,
  ];
  expect(await counts()).toMatchObject([
    { refundedOrders: 0, recentRefunds: 0, waitingRequests: 1 },
    { refundedOrders: 0 },
  ]);
  must(await approveRefund(desk, desk.manager, { refund_id: id, version: 1 }));
  expect(await counts()).toMatchObject([
    { refundedOrders: 1, recentRefunds: 1, waitingRequests: 0 },
    { refundedOrders: 1 },
  ]);
});

test("a standing approval's badge goes the moment that it lapses", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  expect(await standingReasons(desk.db)).toEqual(["late"]);
  must(await updateStaff(desk, desk.admin, { id: desk.manager.id, role: "support" }));
  expect(await standingReasons(desk.db)).toEqual([]);
});

test("a cancellation offers to be restored only until its refund is approved", async () => {
  const desk = await testDesk();
  await caseScenes(desk).change();
  const offered = async () => {
    const change = await desk.db.orderChange.findFirstOrThrow({ include: { order: true } });
    return (await changeCard(desk.db, change, desk.clock.now(), ENGLISH)).restorableUntil;
  };
  expect(await offered()).not.toBeNull();
  const { id, version } = await desk.db.refund.findFirstOrThrow();
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
  expect(await offered()).toBeNull();
});

test.each([
  ["approved", "by_hand"],
  ["failed", "failed"],
])("a hold shows on the %s payouts of its order, and no other", async (scene, list) => {
  const desk = await testDesk();
  await caseScenes(desk)[scene]();
  const held = await desk.db.case.findFirstOrThrow();
  await caseScenes(desk)[scene]();
  await desk.db.$transaction((tx) => escalate(desk, tx, desk.support, held, "Chargeback"));
  const { data } = await listPayouts(desk, { list, limit: 10 });
  expect(data).toHaveLength(2);
  expect(data.filter(({ hold }) => hold)).toMatchObject([
    { orderId: held.orderId, hold: { by: desk.support.name, note: "Chargeback" } },
  ]);
});
