import type { Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";

/** By the shop's word, or by the provider's when the desk last read this payment. */
export async function isDisputed(tx: Tx, order: Order): Promise<boolean> {
  if (order.disputed || order.provider === "manual") return order.disputed;
  const seen = await tx.$queryRaw<unknown[]>`
    SELECT "orderId" FROM "Chargeback"
    WHERE "orderId" = ${order.id} AND "paymentReference" = ${order.paymentReference}`;
  return seen.length > 0;
}
