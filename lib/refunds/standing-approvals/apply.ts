import type { Refund, StandingApproval, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { reasonName } from "@/lib/domain/policy";
import { must } from "@/lib/domain/result";
import { approveWithin } from "@/lib/refunds/approve-refund";
import { lockRefund } from "@/lib/refunds/lock-refund";
import { openTask } from "@/lib/threads/tasks";
import { capInTheWay } from "./caps";
import { type InForce, lockInForce } from "./end";
import { exceptionFor } from "./exceptions";

const BATCH_SIZE = 100;

type Candidate = Pick<Refund, "id" | "version">;

function candidates(tx: Tx, { reason, givenAt }: StandingApproval): Promise<Candidate[]> {
  return tx.$queryRaw<Candidate[]>`
    SELECT id, version FROM "Refund"
    WHERE status = 'pending' AND reason = ${reason} AND "createdAt" > ${givenAt} AND verdict = 'due'
      AND "restsOnRecords"
      AND NOT EXISTS (SELECT FROM "StandingDecision" WHERE "refundId" = "Refund".id)
    ORDER BY id LIMIT ${BATCH_SIZE}`;
}

async function approve(
  desk: Desk,
  tx: Tx,
  { approval, manager }: InForce,
  refund: Refund,
): Promise<void> {
  const { id, version, customerId, orderId, conversationId, runId, customerWords } = refund;
  const note = "Under a standing approval. No person looked at it first.";
  must(
    await approveWithin(
      desk,
      tx,
      manager,
      { refund_id: id, version, note },
      { standing: true, standing_approval_id: approval.id },
    ),
  );
  await tx.standingApproval.update({
    where: { id: approval.id },
    data: { approvedCount: { increment: 1 } },
  });
  if (approval.approvedCount % approval.reviewEvery !== 0) return;
  await openTask(tx, {
    kind: "review",
    subjectId: id,
    refundId: id,
    summary: `${reasonName(refund)}, approved under ${manager.name}'s standing approval`,
    openedAt: desk.clock.now(),
    customerId,
    orderId,
    conversationId,
    runId,
    customerWords,
  });
}

async function consider(
  desk: Desk,
  tx: Tx,
  approvalId: string,
  candidate: Candidate,
): Promise<void> {
  const inForce = await lockInForce(desk, tx, approvalId);
  if (!inForce) return;
  const { refund, order } = must(await lockRefund(tx, candidate.id));
  // It may have moved, or been considered by another process, while the locks were awaited.
  if (
    refund.version !== candidate.version ||
    (await tx.standingDecision.findUnique({ where: { refundId: refund.id } }))
  )
    return;
  const at = desk.clock.now();
  const leftWhy =
    (await exceptionFor({ tx, refund, order, settings: await currentSettings(tx) })) ??
    (await capInTheWay(tx, inForce.approval, refund, at));
  const { id: refundId, reason, customerId, currency, amountMinor } = refund;
  await tx.standingDecision.create({
    data: { refundId, approvalId, reason, customerId, currency, amountMinor, leftWhy, at },
  });
  if (leftWhy === null) await approve(desk, tx, inForce, refund);
}

/**
 * Approves what the standing approvals cover, and ends those that have lapsed. Safe in several
 * processes at once.
 */
export async function applyStandingApprovals(desk: Desk): Promise<void> {
  for (const approval of await desk.db.standingApproval.findMany({ where: { endedAt: null } })) {
    if (!(await desk.db.$transaction((tx) => lockInForce(desk, tx, approval.id)))) continue;
    for (const candidate of await candidates(desk.db, approval)) {
      await desk.db.$transaction((tx) => consider(desk, tx, approval.id, candidate));
    }
  }
}
