import type { Refund, Tx } from "@/lib/db/types";
import { namesShipping } from "@/lib/domain/assess";
import {
  type Claim,
  coversGoods,
  type LiveClaim,
  SHIPPING_LINE_ID,
  strayClaims,
} from "@/lib/domain/claims";
import { type Stake, shippingAskedFor } from "@/lib/domain/judge-money";
import type { Order } from "@/lib/domain/order";
import { type Fact, fact } from "@/lib/domain/policy";
import { askedItems } from "./refund-json";
import { tallyOf } from "./returns/goods";

/**
 * Shipping goes with the last of the goods, which is not yet this request while an earlier one may
 * still lapse. `self` is missing for a request that is not stored yet.
 */
export async function shippingAwaitsGoods(
  tx: Tx,
  order: Order,
  claims: Claim[],
  self?: Refund,
): Promise<Fact[]> {
  const hasShipping = claims.some(({ lineId }) => lineId === SHIPPING_LINE_ID);
  if (!hasShipping || order.deskMinor === 0n || order.returnedAt) return [];
  const earlier = await tx.refund.findMany({
    where: {
      orderId: order.id,
      status: "pending",
      returnId: { not: null },
      createdAt: { lte: self?.createdAt },
    },
  });
  const goods = tallyOf(...earlier.filter(({ returnId }) => returnId !== self?.returnId));
  return goods.some(({ missingMilli }) => missingMilli > 0)
    ? fact("silent", "It includes shipping, but the goods of an earlier request are not all back")
    : [];
}

/** Why the shipping in a stored refund may not be owed. */
export async function judgeShipping(
  tx: Tx,
  order: Order,
  refund: Refund,
  stake: Stake,
): Promise<Fact[]> {
  return [
    ...(namesShipping(order, askedItems(refund)) ? shippingAskedFor(order, stake) : []),
    ...(await shippingAwaitsGoods(tx, order, stake.claims, refund)),
  ];
}

/** Shipping that came only with the last of the goods leaves again if the others are not refunded. */
export function hasUnearnedShipping(order: Order, refund: Refund, live: LiveClaim[]): boolean {
  const items = askedItems(refund);
  if (!items || namesShipping(order, items)) return false;
  return strayClaims(order, live).length === 0 && !coversGoods(order, live, refund.reason);
}
