import type { Order as OrderRow, Refund, Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { toOrder } from "@/lib/orders/stored-order";

function noSuchRefund(refundId: string): Refusal {
  return refuse("not_found", "refund_not_found", `There is no refund "${refundId}".`);
}

/** Takes the order's lock, then reads the refund, which nobody else can change until `tx` ends. */
export async function lockRefund(
  tx: Tx,
  refundId: string,
): Promise<Result<{ refund: Refund; order: Order }>> {
  const [row] = await tx.$queryRaw<OrderRow[]>`
    SELECT * FROM "Order" WHERE id = (SELECT "orderId" FROM "Refund" WHERE id = ${refundId})
    FOR NO KEY UPDATE`;
  if (!row) return noSuchRefund(refundId);
  const [refund] = await tx.$queryRaw<[Refund]>`SELECT * FROM "Refund" WHERE id = ${refundId}`;
  return ok({ order: toOrder(row), refund });
}
