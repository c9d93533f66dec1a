import type { z } from "zod";
import { DAY_MS } from "@/lib/domain/clock";
import { sum } from "@/lib/domain/decimal";
import { parse } from "@/lib/domain/input/parse";
import { amountHint, parseAmount } from "@/lib/domain/money";
import { type Known, type ShopFacts, toMilli } from "@/lib/domain/order";
import type { Result } from "@/lib/domain/result";
import { shareOut } from "@/lib/domain/shares";
import { DATE_KEYS, dateKeys, orderSchema } from "./order-schema";

/** An order as the shop sent it, checked, in minor units, with each line's share worked out. */
export interface IncomingOrder extends ShopFacts {
  customer: { email: string; name: string | null; locale?: string };
}

/**
 * Two lines can share a product's id. Each still needs its own, or a refund could not tell them
 * apart.
 */
function distinctIds(ids: string[]): string[] {
  const seen = new Set<string>();
  return ids.map((id) => {
    let distinct = id;
    for (let copy = 2; seen.has(distinct) || (distinct !== id && ids.includes(distinct)); copy += 1)
      distinct = `${id}-${copy}`;
    seen.add(distinct);
    return distinct;
  });
}

type Given = z.output<typeof orderSchema>;

/** An answer gives a day as its midnight and names it in `dates_only`, so that it can be sent back. */
function howKnown(order: Given): Known {
  const days = dateKeys.filter((key) => {
    const given = order[key];
    if (!given) return false;
    const isNamed = order.dates_only?.includes(key) && Date.parse(given) % DAY_MS === 0;
    return isNamed || !given.includes("T");
  });
  return {
    ...(days.length > 0 && { days: days.map((key) => DATE_KEYS[key]) }),
    ...(order.dispatch_only && { dispatchOnly: true }),
    ...(order.doubts?.length && { doubts: order.doubts }),
  };
}

function toDate(given: string | null | undefined): Date | null {
  return given ? new Date(given) : null;
}

const incomingOrder = orderSchema.transform((order, context): IncomingOrder => {
  const complain = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: "custom", path, message });
  const minor = (amount: string | null | undefined, ...path: (string | number)[]): bigint => {
    const parsed = parseAmount(amount ?? "0", order.currency);
    if (parsed === null) complain(path, `must be ${amountHint(order.currency)}`);
    return parsed ?? 0n;
  };
  const stated = (
    amount: string | null | undefined,
    ...path: (string | number)[]
  ): bigint | undefined => (amount ? minor(amount, ...path) : undefined);
  if (order.payment?.provider === "stripe" && !order.payment.reference)
    complain(["payment", "reference"], "is required for a Stripe payment");
  const ids = distinctIds(order.lines.map(({ id }) => id));
  const lines = order.lines.map((given, index) => ({
    id: ids[index] ?? given.id,
    name: given.name,
    description: given.description ?? undefined,
    quantityMilli: toMilli(given.quantity),
    unit: given.unit ?? undefined,
    unitPriceMinor: minor(given.unit_price, "lines", index, "unit_price"),
    sku: given.sku ?? undefined,
    taxMinor: stated(given.tax, "lines", index, "tax"),
    discountMinor: stated(given.discount, "lines", index, "discount"),
    refundedMinor: stated(given.refunded, "lines", index, "refunded"),
  }));
  const shippingTaxMinor = stated(order.shipping_tax, "shipping_tax") ?? null;
  const shippingDiscountMinor = stated(order.shipping_discount, "shipping_discount") ?? null;
  const totalOf = (key: "tax" | "discount", onShipping: bigint | null): bigint => {
    const parts = sum(lines.map((line) => line[`${key}Minor`] ?? 0n)) + (onShipping ?? 0n);
    // A total that was left out, or left at zero, is that of its parts.
    const total = stated(order[key], key) || parts;
    if (total < parts) complain([key], `is less than the ${key} of its lines and shipping`);
    return total;
  };
  const totals = {
    shippingMinor: minor(order.shipping, "shipping"),
    taxMinor: totalOf("tax", shippingTaxMinor),
    discountMinor: totalOf("discount", shippingDiscountMinor),
    shippingTaxMinor,
    shippingDiscountMinor,
    taxIncluded: order.tax_included ?? null,
    paidMinor: minor(order.paid, "paid"),
  };
  const refundedElsewhereMinor =
    stated(order.refunded_elsewhere, "refunded_elsewhere") ||
    sum(lines.map((line) => line.refundedMinor ?? 0n));
  if (refundedElsewhereMinor > totals.paidMinor)
    complain(["refunded_elsewhere"], `is more than the ${order.paid} that was paid`);
  return {
    id: order.id,
    customer: {
      email: order.customer.email,
      name: order.customer.name ?? null,
      locale: order.customer.locale ?? undefined,
    },
    currency: order.currency,
    status: order.status,
    placedAt: toDate(order.placed_at),
    promisedAt: toDate(order.promised_at),
    shippedAt: toDate(order.shipped_at),
    deliveredAt: toDate(order.delivered_at),
    returnedAt: toDate(order.returned_at),
    startsAt: toDate(order.starts_at),
    lines: shareOut({ lines, ...totals }),
    ...totals,
    refundedElsewhereMinor,
    provider: order.payment?.provider ?? "manual",
    paymentReference: order.payment?.reference ?? null,
    incidents: (order.incidents ?? []).map(({ at, text }) => ({
      at: at?.toISOString() ?? null,
      text,
    })),
    notes: order.notes ?? null,
    tracking: (order.tracking ?? []).map(({ carrier = null, number = null, url = null }) => ({
      carrier,
      number,
      url,
    })),
    country: order.country ?? null,
    postcode: order.postcode ?? null,
    disputed: order.disputed ?? false,
    known: howKnown(order),
    sourceAt: order.updated_at ?? null,
  };
});

export function parseOrder(input: unknown): Result<IncomingOrder> {
  return parse(incomingOrder, input);
}
