import type { Order as OrderRow, Tx } from "@/lib/db/types";
import type { Incident, Order, OrderLine } from "@/lib/domain/order";
import { type Refusal, refuse } from "@/lib/domain/result";

/** JSON has no big integers, so a stored line holds its amounts as digits. */
type StoredLine = Omit<OrderLine, "unitPriceMinor" | "shareMinor"> & {
  unitPriceMinor: string;
  shareMinor: string;
};

export function toOrder(row: OrderRow): Order {
  return {
    ...row,
    lines: (row.lines as StoredLine[]).map((line) => ({
      ...line,
      unitPriceMinor: BigInt(line.unitPriceMinor),
      shareMinor: BigInt(line.shareMinor),
    })),
    incidents: row.incidents as unknown as Incident[],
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
