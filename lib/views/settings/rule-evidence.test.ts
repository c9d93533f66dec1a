import { expect, test } from "vitest";
import { DAY_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { concludeCase } from "@/lib/support/cases/conclude-case";
import { addOrder, askRefund } from "@/lib/testing/samples";
import { addLateOrder, addLateRefund, addStandingApproval } from "@/lib/testing/standing-approvals";
import { testDesk } from "@/lib/testing/test-desk";
import { declinesByReason, ruleEvidence } from "./rule-evidence";

test("evidence counts what staff did by verdict, and keeps standing approvals and the desk's own cuts apart", async () => {
  const desk = await testDesk();
  const { manager } = desk;
  const next = async (order?: object) => ({
    refund_id: (await addLateRefund(desk, order)).id,
    version: 1,
  });
  must(await approveRefund(desk, manager, { ...(await next()), look_ms: 1000 }));
  must(await approveRefund(desk, manager, { ...(await next()), look_ms: 9000, amount: "4.00" }));
  must(await approveRefund(desk, manager, await next({ id: "shrinks" })));
  await addLateOrder(desk, { id: "shrinks", discount: "25.00", paid: "25.00" });
  must(
    await rejectRefund(desk, manager, {
      ...(await next({ promised_at: null })),
      look_ms: 20_000,
      note: "On time.",
    }),
  );

  await addStandingApproval(desk, { review_every: 1 });
  const [undone, reviewed] = [await next(), await next()];
  await applyStandingApprovals(desk);
  must(await undoApproval(desk, manager, { ...undone, version: 2 }));
  must(await rejectRefund(desk, manager, { ...undone, version: 3, note: "Already made good." }));
  const review = await desk.db.task.findFirstOrThrow({
    where: { kind: "review", refundId: reviewed.refund_id },
  });
  must(
    await concludeCase(desk, manager, {
      case_id: review.id,
      outcome: "disagreed",
      note: "Wrong date.",
    }),
  );

  expect(await ruleEvidence(desk.db, "late", desk.clock.now())).toEqual({
    requests: 6,
    due: { decided: 4, rejected: 1, lowered: 1, timed: 2, glanced: 1, medianLookMs: 5000 },
    check: { decided: 1, rejected: 1, lowered: 0, timed: 1, glanced: 0, medianLookMs: 20_000 },
    standing: { approved: 2, undone: 1, awaitingReview: 1, agreed: 0, disagreed: 1 },
  });
  expect((await ruleEvidence(desk.db, "late", later(desk.clock.now(), 91 * DAY_MS))).requests).toBe(
    0,
  );
});

test("a rule's refusals are counted, with those that staff overruled", async () => {
  const desk = await testDesk();
  const orders = [await addOrder(desk), await addOrder(desk)];
  desk.clock.advance(31 * DAY_MS);
  for (const order of orders) await askRefund(desk, order);
  await desk.db.task.updateMany({
    where: { orderId: orders[0].id },
    data: { outcome: "overruled", closedAt: desk.clock.now() },
  });
  expect(await declinesByReason(desk.db, desk.clock.now())).toEqual([
    { reason: "damaged", declined: 2, overruled: 1 },
  ]);
});
