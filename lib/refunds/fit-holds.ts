import type { Prisma, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { DESK } from "@/lib/domain/actor";
import { orderAddress } from "@/lib/domain/address";
import { min, sum, sumAmounts } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { moveRefund } from "./move-refund";

/** The refunds that count towards `usedMinor`. */
export const USES_PAYMENT = {
  apart: false,
  OR: [{ status: { in: LIVE_STATUSES } }, { settledAs: "store_credit" }],
} satisfies Prisma.RefundWhereInput;

/** Lowers a refund that has not been sent, or withdraws it if nothing remains. */
export async function shrinkRefund(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  amountMinor: bigint,
  why: string,
): Promise<Refund> {
  if (refund.status === "approved" && refund.provider === "manual")
    await raiseAlert(desk, tx, {
      key: `cut_by_hand:${refund.id}`,
      kind: "cut_by_hand",
      text: `${displayMinor(refund.amountMinor, refund.currency)} to be paid by hand on order ${refund.orderId} was lowered or withdrawn. ${why} If it had already been sent, correct what was refunded outside, on the order's page.`,
      href: orderAddress(refund.orderId),
    });
  const common = { actor: DESK, detail: { why } };
  if (amountMinor === 0n)
    return moveRefund(desk, tx, refund, {
      ...common,
      to: "withdrawn",
      changes: { statusDetail: why },
    });
  return moveRefund(desk, tx, refund, {
    ...common,
    to: refund.status,
    verb: "shrunk",
    changes: { amountMinor, statusDetail: why },
  });
}

/**
 * Makes an order's holds fit `order`'s figures, which may be ones about to be stored: pending
 * refunds give way first, then approved ones, newest first. What was already sent cannot, so any
 * excess is flagged. The caller holds the order's lock.
 */
export async function fitHolds(
  desk: Desk,
  tx: Tx,
  order: Pick<Order, "id" | "currency" | "paidMinor" | "refundedElsewhereMinor">,
  matched: Set<string>,
): Promise<void> {
  const live = await tx.refund.findMany({
    where: { orderId: order.id, ...USES_PAYMENT },
    orderBy: [{ status: "asc" }, { id: "desc" }],
  });
  let excessMinor = sumAmounts(live) + order.refundedElsewhereMinor - order.paidMinor;
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const why = `The order now shows ${show(order.paidMinor)} paid and ${show(order.refundedElsewhereMinor)} refunded outside the desk.`;
  const unsent = live.filter(({ status }) => status === "pending" || status === "approved");
  // One that the shop's record shows as paid gives way last.
  for (const refund of unsent.toSorted((a, b) => +matched.has(a.id) - +matched.has(b.id))) {
    if (excessMinor <= 0n) return;
    const cutMinor = min(excessMinor, refund.amountMinor);
    await shrinkRefund(desk, tx, refund, refund.amountMinor - cutMinor, why);
    excessMinor -= cutMinor;
  }
  // Credit that the shop has yet to issue is called off by what was refunded there meanwhile.
  excessMinor -= sum(live.map((one) => (one.settledAs && !one.settledAt ? one.amountMinor : 0n)));
  if (excessMinor <= 0n) return;
  await raiseAlert(desk, tx, {
    key: `over_refunded:${order.id}:${excessMinor}`,
    kind: "over_refunded",
    text: `Order ${order.id} has been refunded ${show(excessMinor)} more than was paid, counting store credit and refunds made outside the desk.`,
    href: orderAddress(order.id),
  });
}
