import type { z } from "zod";
import type { Customer, Tx } from "@/lib/db/types";
import { formatAmount } from "@/lib/domain/money";
import { type Order, refundableMinor, toQuantity } from "@/lib/domain/order";
import { isKnownByDay } from "@/lib/domain/order-dates";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { DATE_KEYS, dateKeys, type orderSchema } from "@/lib/orders/order-schema";
import { toOrder } from "@/lib/orders/stored-order";

export type OrderJson = Omit<z.input<typeof orderSchema>, "payment"> & {
  payment: { provider: Order["provider"]; reference: string | null };
  refundable: string;
  shop_paid?: Order["shopPaid"];
};

function orderJson(order: Order, customer: Customer): OrderJson {
  const amount = (minor: bigint): string => formatAmount(minor, order.currency);
  const stated = (minor?: bigint | null): string | undefined =>
    typeof minor === "bigint" ? amount(minor) : undefined;
  return {
    id: order.id,
    customer: { email: customer.email, name: customer.name, locale: customer.locale ?? undefined },
    currency: order.currency,
    status: order.status,
    placed_at: order.placedAt?.toISOString() ?? null,
    promised_at: order.promisedAt?.toISOString() ?? null,
    delivered_at: order.deliveredAt?.toISOString() ?? null,
    returned_at: order.returnedAt?.toISOString() ?? null,
    starts_at: order.startsAt?.toISOString() ?? null,
    shipped_at: order.shippedAt?.toISOString() ?? null,
    lines: order.lines.map((line) => ({
      id: line.id,
      name: line.name,
      description: line.description,
      quantity: toQuantity(line.quantityMilli),
      unit: line.unit,
      unit_price: amount(line.unitPriceMinor),
      sku: line.sku,
      tax: stated(line.taxMinor),
      discount: stated(line.discountMinor),
      refunded: stated(line.refundedMinor),
    })),
    shipping: amount(order.shippingMinor),
    tax: amount(order.taxMinor),
    discount: amount(order.discountMinor),
    shipping_tax: stated(order.shippingTaxMinor),
    shipping_discount: stated(order.shippingDiscountMinor),
    tax_included: order.taxIncluded,
    paid: amount(order.paidMinor),
    shop_paid: order.shopPaid ?? undefined,
    refunded_elsewhere: amount(order.refundedElsewhereMinor),
    refundable: amount(refundableMinor(order)),
    payment: { provider: order.provider, reference: order.paymentReference },
    incidents: order.incidents,
    notes: order.notes,
    updated_at: order.sourceAt?.toISOString() ?? null,
    tracking: order.tracking,
    country: order.country,
    postcode: order.postcode,
    disputed: order.disputed,
    dates_only: dateKeys.filter((key) => isKnownByDay(order, DATE_KEYS[key])),
    dispatch_only: order.known.dispatchOnly ?? false,
    doubts: order.known.doubts ?? [],
  };
}

export async function getOrder(tx: Tx, orderId: string): Promise<Result<OrderJson>> {
  const row = await tx.order.findUnique({ where: { id: orderId }, include: { customer: true } });
  return row
    ? ok(orderJson(toOrder(row), row.customer))
    : refuse("not_found", "order_not_found", `There is no order "${orderId}".`);
}
