import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import { formatAmount } from "@/lib/domain/money";
import { isSameState, type Order, type OrderState } from "@/lib/domain/order";
import { reviewFailed } from "./failed-payouts/review-failed";
import { fitHolds } from "./fit-holds";
import { outsideRefundsOf } from "./outside-refunds";
import { reviewRefunds } from "./review-refunds";
import { tellLowered } from "./tell-customer";

interface Revision {
  /** The order's new facts, where they have changed, and how to store them. */
  order?: Order;
  store?(): Promise<unknown>;
  /** Refunds that the provider already holds, although the desk has not booked them. */
  sent?: string[];
}

/**
 * Works out again what was refunded outside, and makes the order's waiting refunds follow. Call it
 * after any change to the order, to its outside refunds, or to a refund that one might match. The
 * caller holds the order's lock.
 */
export async function reviseOrder(
  desk: Desk,
  tx: Tx,
  before: Order,
  { order, store, sent = [] }: Revision = {},
): Promise<Order> {
  const { elsewhereMinor, matches } = await outsideRefundsOf(tx, before.id);
  const after = { ...(order ?? before), refundedElsewhereMinor: elsewhereMinor };
  const matched = new Set([...sent, ...matches.map(({ refundId }) => refundId)]);
  const hasChanged = elsewhereMinor !== before.refundedElsewhereMinor;
  const approved = { orderId: before.id, status: "approved" } as const;
  const promised = before.deskMinor > 0n ? await tx.refund.findMany({ where: approved }) : [];
  // Holds shrink first, or the order's CHECK would refuse a lower `paid`.
  if (order || hasChanged) await fitHolds(desk, tx, after, matched);
  await store?.();
  if (hasChanged) {
    const at = desk.clock.now();
    const data = { refundedElsewhereMinor: elsewhereMinor, updatedAt: at };
    await tx.order.update({ where: { id: before.id }, data });
    const detail = {
      amount: formatAmount(elsewhereMinor, after.currency),
      currency: after.currency,
    };
    await audit(tx, {
      at,
      actor: DESK,
      action: "order.refunded_elsewhere",
      subjectId: after.id,
      detail,
    });
  }
  await reviewRefunds(desk, tx, {
    before,
    after,
    matched,
    isNews: Boolean(order) || hasChanged,
  });
  // Only now is it known which of those that shrank are still approved.
  for (const { id, amountMinor } of promised) {
    const where = { ...approved, id, amountMinor: { lt: amountMinor } };
    const lowered = await tx.refund.findFirst({ where });
    if (lowered) await tellLowered(desk, tx, lowered, amountMinor);
  }
  await reviewFailed(desk, tx, after);
  return after;
}

/** Lays the desk's own cancellation or move over what the shop last said, which it keeps. */
export function setDeskState(desk: Desk, tx: Tx, before: Order, state: OrderState): Promise<Order> {
  const said = before.shopState ?? { status: before.status, startsAt: before.startsAt };
  const shopState = isSameState(said, state) ? null : said;
  return reviseOrder(desk, tx, before, {
    order: { ...before, ...state, shopState },
    store: () => tx.$executeRaw`
      UPDATE "Order" SET status = ${state.status}::"OrderStatus", "startsAt" = ${state.startsAt},
        "shopState" = ${shopState && JSON.stringify(shopState)}::jsonb,
        "updatedAt" = ${desk.clock.now()}
      WHERE id = ${before.id}`,
  });
}
