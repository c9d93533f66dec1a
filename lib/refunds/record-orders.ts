import { fingerprint } from "@/lib/db/fingerprint";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { max, sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { IncomingOrder } from "@/lib/orders/order-input";
import { toOrder } from "@/lib/orders/stored-order";
import { writeOrders } from "@/lib/orders/write-orders";
import { wakeCases } from "@/lib/threads/open-case";
import { fitHolds } from "./fit-holds";
import { reviewRefunds } from "./review-refunds";

export type Recorded = Result<"created" | "updated" | "unchanged">;

export interface OrderSource {
  /** The source's refunded totals include what staff paid by hand through it, as Shopify's do. */
  countsManualPayouts?: boolean;
}

async function updateWithRefunds(
  desk: Desk,
  tx: Tx,
  incoming: IncomingOrder,
  source: OrderSource,
): Promise<Recorded> {
  const { customer, refunds, ...row } = await tx.order.findUniqueOrThrow({
    where: { id: incoming.id },
    include: { customer: true, refunds: true },
  });
  const before = toOrder(row);
  if (
    incoming.currency !== before.currency ||
    (incoming.customer.email !== customer.email && !customer.erasedAt)
  ) {
    return refuse(
      "conflict",
      "order_has_refunds",
      `Order ${before.id} has refunds, so its currency and its customer's email cannot change.`,
    );
  }
  if (customer.erasedAt)
    return refuse(
      "conflict",
      "customer_erased",
      `Order ${before.id} belongs to a customer who was erased, and is kept as it is.`,
    );
  const sent = refunds.filter(({ status }) => ["paying", "unknown", "paid"].includes(status));
  const sentMinor = sum(sent.map((refund) => refund.amountMinor));
  if (incoming.paidMinor < sentMinor) {
    return refuse(
      "conflict",
      "paid_below_refunds",
      `paid: is below the ${displayMinor(sentMinor, before.currency)} that the desk has already refunded on order ${before.id}.`,
    );
  }
  const countedMinor = source.countsManualPayouts
    ? sum(sent.filter(({ provider }) => provider === "manual").map((refund) => refund.amountMinor))
    : 0n;
  const refundedElsewhereMinor = max(
    before.refundedElsewhereMinor,
    incoming.refundedElsewhereMinor - countedMinor,
  );
  const after = { ...before, ...incoming, refundedElsewhereMinor };
  // Holds shrink first, or the order's CHECK would refuse a lower `paid`.
  await fitHolds(desk, tx, after);
  await writeOrders(tx, [incoming], desk.clock.now());
  await tx.order.update({ where: { id: before.id }, data: { refundedElsewhereMinor } });
  await reviewRefunds(desk, tx, { before, after });
  if (after.returnedAt) await wakeCases(tx, { orderId: before.id, asideUntil: "goods_return" });
  return ok("updated");
}

/**
 * Stores orders with distinct ids, and answers for each in turn. The desk's own refunds are kept,
 * and checked against the new facts.
 */
export function recordOrders(
  desk: Desk,
  orders: IncomingOrder[],
  source: OrderSource = {},
): Promise<Recorded[]> {
  return desk.db.$transaction(async (tx) => {
    const ids = JSON.stringify(orders.map(({ id }) => id));
    const rows = await tx.$queryRaw<{ id: string; fingerprint: string }[]>`
      SELECT id, fingerprint FROM "Order"
      WHERE id = ANY(ARRAY(SELECT jsonb_array_elements_text(${ids}::jsonb))) ORDER BY id
      FOR NO KEY UPDATE`;
    const known = new Map(rows.map((row) => [row.id, row.fingerprint]));
    // A second statement, so that it sees any refund that committed while the locks were awaited.
    const refunded =
      known.size === 0
        ? []
        : await tx.refund.findMany({
            where: { orderId: { in: [...known.keys()] } },
            select: { orderId: true },
          });
    const withRefunds = new Set(refunded.map(({ orderId }) => orderId));
    const plain: IncomingOrder[] = [];
    const results: Recorded[] = [];
    for (const order of orders) {
      if (known.has(order.id) && known.get(order.id) === fingerprint(order))
        results.push(ok("unchanged"));
      else if (withRefunds.has(order.id))
        results.push(await updateWithRefunds(desk, tx, order, source));
      else {
        plain.push(order);
        results.push(ok(known.has(order.id) ? "updated" : "created"));
      }
    }
    await writeOrders(tx, plain, desk.clock.now());
    return results;
  });
}

export async function recordOrder(desk: Desk, order: IncomingOrder): Promise<Recorded> {
  const [recorded] = await recordOrders(desk, [order]);
  return recorded as Recorded;
}
