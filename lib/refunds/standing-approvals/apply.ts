import type { Refund, StandingApproval, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Item } from "@/lib/domain/assess";
import { reasonName } from "@/lib/domain/policy";
import { must } from "@/lib/domain/result";
import { approveWithin } from "@/lib/refunds/approve-refund";
import { lockRefund } from "@/lib/refunds/lock-refund";
import { unitsInGoodOrder } from "@/lib/refunds/returns/goods";
import { priceRefund } from "@/lib/refunds/returns/price";
import { openTask } from "@/lib/threads/tasks";
import { capInTheWay } from "./caps";
import { type InForce, lockInForce } from "./end";
import { exceptionFor } from "./exceptions";

const BATCH_SIZE = 100;

type Candidate = Pick<Refund, "id" | "version">;

/** All that is due on the records, and all that would be but for the goods that are not fit. */
function candidates(tx: Tx, { reason, givenAt }: StandingApproval): Promise<Candidate[]> {
  return tx.$queryRaw<Candidate[]>`
    SELECT id, version FROM "Refund"
    WHERE status = 'pending' AND reason = ${reason} AND "createdAt" > ${givenAt}
      AND (verdict = 'due' AND "restsOnRecords" OR (facts @> '[{"goods": "good"}]'
        AND NOT jsonb_path_exists(facts,
          '$[*] ? (@.bearing != "proves" && @.bearing != "fits" && !exists(@.goods))')))
      AND NOT EXISTS (SELECT FROM "StandingDecision" WHERE "refundId" = "Refund".id)
    ORDER BY id LIMIT ${BATCH_SIZE}`;
}

async function approve(
  desk: Desk,
  tx: Tx,
  { approval, manager }: InForce,
  refund: Refund,
  items: Item[] | null,
): Promise<void> {
  const { id, version, customerId, orderId, conversationId, runId, customerWords } = refund;
  const note = "Under a standing approval. No person looked at it first.";
  must(
    await approveWithin(
      desk,
      tx,
      manager,
      { refund_id: id, version, note, items },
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
  const good = unitsInGoodOrder(refund);
  const items = refund.verdict === "due" ? null : good;
  const priced = await priceRefund(tx, order, refund, { items });
  const part = priced.ok ? { ...priced.value.split.part, ...priced.value.changes } : refund;
  const { returnId } = refund;
  const ofReturn = returnId ? await tx.refund.findMany({ where: { returnId } }) : [refund];
  const parts = ofReturn.map(({ id }) => id);
  const settings = await currentSettings(tx);
  const leftWhy = priced.ok
    ? ((await exceptionFor({ tx, refund: part, order, settings, parts })) ??
      (await capInTheWay(tx, inForce.approval, part, parts, at)))
    : priced.message;
  const { id: refundId, reason, customerId, currency, amountMinor } = part;
  await tx.standingDecision.create({
    data: { refundId, approvalId, reason, customerId, currency, amountMinor, leftWhy, at },
  });
  if (leftWhy === null) await approve(desk, tx, inForce, refund, items);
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
