import type { Order as OrderRow, Tx } from "@/lib/db/types";
import { isSpellingOf } from "@/lib/domain/mentions";
import type { Order } from "@/lib/domain/order";
import { ok, type Result } from "@/lib/domain/result";
import { noSuchOrder, toOrder } from "./stored-order";

const MAX_ORDERS = 1000;

export async function linkedOrderIds(tx: Tx, customerId: string): Promise<string[]> {
  const links = await tx.orderLink.findMany({ where: { customerId }, take: MAX_ORDERS });
  return links.map(({ orderId }) => orderId);
}

/** Its owner may ask about an order, and so may whoever staff have linked to it. */
export async function mayAskAbout(
  tx: Tx,
  order: Pick<Order, "id" | "customerId">,
  customerId: string,
): Promise<boolean> {
  if (order.customerId === customerId) return true;
  return (await tx.orderLink.count({ where: { orderId: order.id, customerId } })) > 0;
}

/** An order's free text may hold its owner's words or address, so a linked person gets none. */
function seenBy(customerId: string, row: OrderRow): Order {
  return toOrder(row.customerId === customerId ? row : { ...row, notes: null, incidents: [] });
}

/** Their own and those linked to them, newest first. An older one is found by its exact id. */
export async function ordersOfCustomer(tx: Tx, customerId: string): Promise<Order[]> {
  const rows = await tx.$queryRaw<OrderRow[]>`
    SELECT * FROM "Order" WHERE "customerId" = ${customerId}
      OR id = ANY(ARRAY(SELECT "orderId" FROM "OrderLink" WHERE "customerId" = ${customerId}))
    ORDER BY "placedAt" DESC NULLS LAST, id DESC LIMIT ${MAX_ORDERS}`;
  return rows.map((row) => seenBy(customerId, row));
}

/**
 * The owner check. People drop the "#" and the letters from an id, so a spelling that fits just one
 * of their own orders will do.
 */
export async function findOwnOrder(
  tx: Tx,
  customerId: string,
  written: string,
): Promise<Result<Order>> {
  const [exact] = await tx.$queryRaw<OrderRow[]>`SELECT * FROM "Order" WHERE id = ${written}`;
  if (exact && (await mayAskAbout(tx, exact, customerId))) return ok(seenBy(customerId, exact));
  const [match, ...others] = (await ordersOfCustomer(tx, customerId)).filter(({ id }) =>
    isSpellingOf(id, written),
  );
  return match && others.length === 0 ? ok(match) : noSuchOrder(written);
}
