import { z } from "zod";
import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import {
  currency,
  decimal,
  email,
  freeText,
  instant,
  looseId,
  text,
} from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { amountHint, parseAmount } from "@/lib/domain/money";
import { isHourly, ORDER_STATUSES, type Order, shareOut, toMilli } from "@/lib/domain/order";
import { SHOP_PROVIDERS } from "@/lib/domain/payment-providers";
import type { Result } from "@/lib/domain/result";

/** An order as the shop sent it, checked, in minor units, with each line's share worked out. */
export interface IncomingOrder extends Omit<Order, "customerId" | "deskMinor"> {
  customer: { email: string; name: string | null };
}

function optional<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> | null | undefined> {
  return z.preprocess((value) => (value === "" ? null : value), schema.nullish()).optional();
}

const line = z
  .object({
    id: looseId.refine((id) => id !== SHIPPING_LINE_ID, "is reserved"),
    name: text(500),
    description: optional(freeText(20_000)),
    quantity: z.number().min(0.001).max(1_000_000),
    unit: optional(text(20).toLowerCase()),
    unit_price: decimal,
  })
  .refine(
    ({ quantity, unit }) => Number.isInteger(quantity) || isHourly({ unit: unit ?? undefined }),
    {
      path: ["quantity"],
      message: 'must be a whole number, unless the unit is "hour"',
    },
  );

export const orderSchema = z.object({
  id: looseId,
  customer: z.object({ email, name: optional(text(200)) }),
  currency,
  status: z.enum(ORDER_STATUSES),
  placed_at: optional(instant),
  promised_at: optional(instant),
  delivered_at: optional(instant),
  returned_at: optional(instant),
  starts_at: optional(instant),
  lines: z.array(line).min(1, "must hold at least one line").max(500),
  shipping: optional(decimal),
  tax: optional(decimal),
  discount: optional(decimal),
  paid: decimal,
  refunded_elsewhere: optional(decimal),
  payment: z
    .object({ provider: z.enum(SHOP_PROVIDERS).nullish(), reference: optional(text(255)) })
    .nullish(),
  incidents: z
    .array(z.object({ at: optional(instant), text: freeText(2000) }))
    .max(100)
    .nullish(),
  notes: optional(freeText(100_000)),
});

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

const incomingOrder = orderSchema.transform((order, context): IncomingOrder => {
  const complain = (path: (string | number)[], message: string): void =>
    context.addIssue({ code: "custom", path, message });
  const minor = (amount: string | null | undefined, ...path: (string | number)[]): bigint => {
    const parsed = parseAmount(amount ?? "0", order.currency);
    if (parsed === null) complain(path, `must be ${amountHint(order.currency)}`);
    return parsed ?? 0n;
  };
  const totals = {
    shippingMinor: minor(order.shipping, "shipping"),
    taxMinor: minor(order.tax, "tax"),
    discountMinor: minor(order.discount, "discount"),
    paidMinor: minor(order.paid, "paid"),
  };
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
  }));
  return {
    id: order.id,
    customer: { email: order.customer.email, name: order.customer.name ?? null },
    currency: order.currency,
    status: order.status,
    placedAt: order.placed_at ?? null,
    promisedAt: order.promised_at ?? null,
    deliveredAt: order.delivered_at ?? null,
    returnedAt: order.returned_at ?? null,
    startsAt: order.starts_at ?? null,
    lines: shareOut(lines, totals),
    ...totals,
    refundedElsewhereMinor: minor(order.refunded_elsewhere, "refunded_elsewhere"),
    provider: order.payment?.provider ?? "manual",
    paymentReference: order.payment?.reference ?? null,
    incidents: (order.incidents ?? []).map(({ at, text }) => ({
      at: at?.toISOString() ?? null,
      text,
    })),
    notes: order.notes ?? null,
  };
});

export function parseOrder(input: unknown): Result<IncomingOrder> {
  return parse(incomingOrder, input);
}
