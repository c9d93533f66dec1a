import type { Tx } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import { refundableMinor } from "@/lib/domain/order";
import { linkedOrderIds } from "@/lib/orders/own-orders";
import { toOrder } from "@/lib/orders/stored-order";

const MAX_ORDERS = 100;
const MAX_NAMED_ITEMS = 3;

export interface OrderChoice {
  id: string;
  items: string;
  placedAt: string | null;
  left: string;
}

/** A customer's latest orders, to pick the one to refund. */
export async function orderChoices(tx: Tx, customerId: string): Promise<OrderChoice[]> {
  const rows = await tx.order.findMany({
    where: { OR: [{ customerId }, { id: { in: await linkedOrderIds(tx, customerId) } }] },
    orderBy: [{ placedAt: { sort: "desc", nulls: "last" } }, { id: "desc" }],
    take: MAX_ORDERS,
  });
  return rows.map(toOrder).map((order) => {
    const names = order.lines.slice(0, MAX_NAMED_ITEMS).map(({ name }) => name);
    const more = order.lines.length - names.length;
    return {
      id: order.id,
      items: names.join(", ") + (more > 0 ? ` and ${more} more` : ""),
      placedAt: order.placedAt?.toISOString() ?? null,
      left: displayMinor(refundableMinor(order), order.currency),
    };
  });
}
