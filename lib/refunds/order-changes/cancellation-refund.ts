import type { OrderChange, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Actor, customerActor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { SENT_STATUSES } from "@/lib/domain/refund-status";
import { moveRefund } from "@/lib/refunds/move-refund";
import { requestRefund } from "@/lib/refunds/request-refund";
import { weighRequest } from "@/lib/refunds/weigh-request";
import { showCard } from "@/lib/threads/show-card";

const CANCELLED = "cancelled";

/** What the rule for cancellations gives on the order as it stands. Null for nothing. */
export async function cancellationWorth(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
): Promise<bigint | null> {
  const weighed = await weighRequest(desk, tx, settings, order, { reason: CANCELLED });
  return weighed?.assessment.kind === "new" ? weighed.assessment.amountMinor : null;
}

/**
 * Sends the refund that the preview promised to the inbox, if the rule allows it yet. Returns its
 * id.
 */
export async function requestPromisedRefund(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  change: OrderChange,
  order: Order,
): Promise<string | null> {
  const { customerId, orderId, conversationId, runId } = change;
  if (
    change.refundId ||
    change.refundMinor === null ||
    (await cancellationWorth(desk, tx, settings, order)) === null
  )
    return change.refundId;
  const origin = {
    actor: customerActor(customerId),
    source: "cancellation",
    conversationId,
    runId: runId ?? undefined,
  } as const;
  const requested = await requestRefund(desk, tx, settings, {
    customerId,
    orderId,
    reason: CANCELLED,
    origin,
  });
  if (!requested.ok) return null;
  await showCard(tx, {
    conversationId,
    refundId: requested.value.refund.id,
    createdAt: desk.clock.now(),
  });
  return requested.value.refund.id;
}

async function cancellationRefunds(tx: Tx, { kind, orderId }: OrderChange): Promise<Refund[]> {
  if (kind !== "cancel") return [];
  return tx.refund.findMany({
    where: {
      orderId,
      reason: CANCELLED,
      OR: [{ status: { notIn: ["rejected", "withdrawn"] } }, { settledAs: { not: null } }],
    },
  });
}

export async function refundIsApproved(tx: Tx, change: OrderChange): Promise<boolean> {
  return (await cancellationRefunds(tx, change)).some(({ status }) => status !== "pending");
}

export async function refundIsSent(tx: Tx, change: OrderChange): Promise<boolean> {
  const refunds = await cancellationRefunds(tx, change);
  return refunds.some(({ status, settledAs }) => SENT_STATUSES.includes(status) || settledAs);
}

/** Withdraws the order's refunds for cancellation that have not been sent. */
export async function withdrawCancellationRefunds(
  desk: Desk,
  tx: Tx,
  change: OrderChange,
  actor: Actor,
): Promise<void> {
  for (const refund of await cancellationRefunds(tx, change)) {
    if (refund.status !== "pending" && refund.status !== "approved") continue;
    await moveRefund(desk, tx, refund, {
      to: "withdrawn",
      actor,
      changes: { statusDetail: "The order is not being cancelled." },
    });
  }
}
