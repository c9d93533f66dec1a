import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { formatAmount } from "@/lib/domain/money";
import { type Order, refundableMinor, toQuantity } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { orderSchema } from "@/lib/orders/order-input";
import { toOrder } from "@/lib/orders/stored-order";

export type OrderJson = Omit<z.input<typeof orderSchema>, "payment"> & {
  payment: { provider: Order["provider"]; reference: string | null };
  refundable: string;
};

function orderJson(order: Order, customer: { email: string; name: string | null }): OrderJson {
  const amount = (minor: bigint): string => formatAmount(minor, order.currency);
  return {
    id: order.id,
    customer: { email: customer.email, name: customer.name },
    currency: order.currency,
    status: order.status,
    placed_at: order.placedAt?.toISOString() ?? null,
    promised_at: order.promisedAt?.toISOString() ?? null,
    delivered_at: order.deliveredAt?.toISOString() ?? null,
    returned_at: order.returnedAt?.toISOString() ?? null,
    starts_at: order.startsAt?.toISOString() ?? null,
    lines: order.lines.map(({ id, name, description, unit, quantityMilli, unitPriceMinor }) => ({
      id,
      name,
      description,
      quantity: toQuantity(quantityMilli),
      unit,
      unit_price: amount(unitPriceMinor),
    })),
    shipping: amount(order.shippingMinor),
    tax: amount(order.taxMinor),
    discount: amount(order.discountMinor),
    paid: amount(order.paidMinor),
    refunded_elsewhere: amount(order.refundedElsewhereMinor),
    refundable: amount(refundableMinor(order)),
    payment: { provider: order.provider, reference: order.paymentReference },
    incidents: order.incidents,
    notes: order.notes,
  };
}

export async function getOrder(tx: Tx, orderId: string): Promise<Result<OrderJson>> {
  const row = await tx.order.findUnique({ where: { id: orderId }, include: { customer: true } });
  return row
    ? ok(orderJson(toOrder(row), row.customer))
    : refuse("not_found", "order_not_found", `There is no order "${orderId}".`);
}
