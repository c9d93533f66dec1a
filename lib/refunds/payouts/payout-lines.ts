import type { Refund, Tx } from "@/lib/db/types";
import { lineKey, type Order, toMilli } from "@/lib/domain/order";
import type { PayoutLine } from "@/lib/providers/payouts";
import { unitsInGoodOrder } from "../returns/goods";
import { keyOfItem } from "../returns/split-claims";
import { claimsOf } from "../stored-claims";

/** What a refund is for, by the ids that the shop's lines have now. */
export async function payoutLines(tx: Tx, order: Order, refund: Refund): Promise<PayoutLine[]> {
  const claims = await claimsOf(tx, refund.id);
  const backMilli = new Map(
    unitsInGoodOrder(refund).map((item) => [
      keyOfItem(order, claims, item),
      toMilli(item.quantity),
    ]),
  );
  return claims.map(({ lineId, fromMilli, toMilli: endMilli, percent }) => {
    const quantityMilli = endMilli - fromMilli;
    const restockMilli = Math.min(backMilli.get(lineId) ?? 0, quantityMilli);
    backMilli.set(lineId, (backMilli.get(lineId) ?? 0) - restockMilli);
    return {
      lineId: order.lines.find((line) => lineKey(line) === lineId)?.id ?? lineId,
      quantityMilli,
      percent,
      ...(restockMilli > 0 && { restockMilli }),
    };
  });
}
