import type { Tx } from "@/lib/db/types";

/**
 * Brings back whatever waited for this customer, and makes any look at this conversation's cases
 * stale. A hand-over with no words yet takes these. The caller holds the conversation's lock.
 */
export async function customerWrote(
  tx: Tx,
  customerId: string,
  conversationId: string,
  words?: string | null,
): Promise<void> {
  const touched = await tx.$executeRaw`
    UPDATE "Case" SET version = version + 1, "asideUntil" = nullif("asideUntil", 'customer_answers')
    WHERE "customerId" = ${customerId} AND ("asideUntil" = 'customer_answers'
      OR id IN (SELECT "caseId" FROM "Task" WHERE "conversationId" = ${conversationId})
      OR "conversationId" = ${conversationId})`;
  if (touched === 0 || !words) return;
  await tx.task.updateMany({
    where: { kind: "handoff", subjectId: conversationId, closedAt: null, customerWords: null },
    data: { customerWords: words },
  });
}

/** Staff's time to act counts from now, and not from the request. */
export async function goodsCameBack(tx: Tx, orderId: string, now: Date): Promise<void> {
  await tx.case.updateMany({
    where: { orderId, asideUntil: "goods_return" },
    data: { asideUntil: null, goodsAt: now, remindedAt: null, version: { increment: 1 } },
  });
}

/** For a change that opens and closes no task. */
export async function refundChanged(tx: Tx, refundId: string): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Case" SET version = version + 1
    WHERE id IN (SELECT "caseId" FROM "Task" WHERE "refundId" = ${refundId} AND "closedAt" IS NULL)`;
}
