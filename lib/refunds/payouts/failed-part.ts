import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Prisma, Refund, Tx } from "@/lib/db/types";
import { DESK } from "@/lib/domain/actor";
import { formatAmount } from "@/lib/domain/money";
import type { ProviderRefund } from "@/lib/providers/payouts";
import { showCard } from "@/lib/threads/show-card";
import { moveRefund } from "../move-refund";
import type { Turn } from "./turn";

/**
 * A refund to two tenders can reach one and not the other. Failing all of it would let staff pay
 * the first part twice. So it keeps its items and what arrived, and the rest becomes a refund of its
 * own under the same approval, for the caller to fail. The caller holds the order's lock.
 */
export async function splitOffFailedPart(
  { desk, refund, settings }: Turn,
  tx: Tx,
  theirs: ProviderRefund,
): Promise<{ paid: Refund; owed: Refund }> {
  const at = desk.clock.now();
  const amountMinor = refund.amountMinor - theirs.amountMinor;
  const paid = await moveRefund(desk, tx, refund, {
    to: "paying",
    verb: "paid_in_part",
    actor: DESK,
    settings,
    changes: { amountMinor: theirs.amountMinor, providerReference: theirs.id },
  });
  const owed = await tx.refund.create({
    data: {
      ...(refund as Prisma.RefundUncheckedCreateInput),
      id: newId("rf"),
      version: 1,
      status: "approved",
      ...{ items: [], arrivals: [], deductions: [], returnId: null, splitFromId: refund.id },
      asked: undefined,
      amountMinor,
      proposedMinor: amountMinor,
      loweredFromMinor: null,
      providerReference: null,
      replacesId: null,
      paidAt: null,
    },
  });
  const { id: refundId, orderId, currency, reason, conversationId } = owed;
  const amount = formatAmount(amountMinor, currency);
  const detail = { order_id: orderId, amount, currency, reason, part_of: refund.id };
  await audit(tx, { at, actor: DESK, action: "refund.requested", subjectId: refundId, detail });
  if (conversationId) await showCard(tx, { conversationId, refundId, createdAt: at });
  return { paid, owed };
}
