import type { Order as OrderRow, Tx } from "@/lib/db/types";
import type { Incident, Known, Order, OrderLine, OrderStatus, Tracking } from "@/lib/domain/order";
import { type Refusal, refuse } from "@/lib/domain/result";

/** JSON has no big integers, so a stored line holds its amounts as digits. */
function toLine(stored: object): OrderLine {
  const fields = Object.entries(stored);
  return Object.fromEntries(
    fields.map(([name, value]) => [name, name.endsWith("Minor") ? BigInt(value) : value]),
  ) as unknown as OrderLine;
}

export function toOrder(row: OrderRow): Order {
  const shopState = row.shopState as { status: OrderStatus; startsAt: string | null } | null;
  return {
    ...row,
    lines: (row.lines as object[]).map(toLine),
    incidents: row.incidents as unknown as Incident[],
    tracking: row.tracking as unknown as Tracking[],
    known: row.known as Known,
    shopPaid: row.shopPaid as Order["shopPaid"],
    shopState: shopState && {
      status: shopState.status,
      startsAt: shopState.startsAt ? new Date(shopState.startsAt) : null,
    },
  };
}

/**
 * Every change to an order's refunds takes this lock first, so they happen one at a time and cannot
 * deadlock.
 */
export async function lockOrder(tx: Tx, orderId: string): Promise<Order | null> {
  const [row] = await tx.$queryRaw<
    OrderRow[]
  >`SELECT * FROM "Order" WHERE id = ${orderId} FOR NO KEY UPDATE`;
  return row ? toOrder(row) : null;
}

/** Another customer's order gets this same answer, so that ids cannot be probed. */
export function noSuchOrder(orderId: string): Refusal {
  return refuse(
    "not_found",
    "order_not_found",
    `There is no order "${orderId}" on this customer's account.`,
  );
}
