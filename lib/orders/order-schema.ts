import { z } from "zod";
import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import {
  currency,
  dayOrInstant,
  decimal,
  email,
  freeText,
  instant,
  locale,
  looseId,
  text,
} from "@/lib/domain/input/fields";
import { type DateField, DOUBTS, isHourly, ORDER_STATUSES } from "@/lib/domain/order";
import { SHOP_PROVIDERS } from "@/lib/domain/payment-providers";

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
    sku: optional(looseId),
    tax: optional(decimal),
    discount: optional(decimal),
    refunded: optional(decimal),
  })
  .refine(
    ({ quantity, unit }) => Number.isInteger(quantity) || isHourly({ unit: unit ?? undefined }),
    {
      path: ["quantity"],
      message: 'must be a whole number, unless the unit is "hour"',
    },
  );

export const DATE_KEYS = {
  placed_at: "placedAt",
  promised_at: "promisedAt",
  shipped_at: "shippedAt",
  delivered_at: "deliveredAt",
  returned_at: "returnedAt",
  starts_at: "startsAt",
} as const satisfies Record<string, DateField>;

type DateKey = keyof typeof DATE_KEYS;

export const dateKeys = Object.keys(DATE_KEYS) as DateKey[];

const parcel = z.object({
  carrier: optional(text(100)),
  number: optional(looseId),
  url: optional(z.url({ protocol: /^https?$/ }).max(2000)),
});

export const orderSchema = z.object({
  id: looseId,
  customer: z.object({ email, name: optional(text(200)), locale: optional(locale) }),
  currency,
  status: z.enum(ORDER_STATUSES),
  placed_at: optional(dayOrInstant),
  promised_at: optional(dayOrInstant),
  shipped_at: optional(dayOrInstant),
  delivered_at: optional(dayOrInstant),
  returned_at: optional(dayOrInstant),
  starts_at: optional(dayOrInstant),
  lines: z.array(line).min(1, "must hold at least one line").max(500),
  shipping: optional(decimal),
  tax: optional(decimal),
  discount: optional(decimal),
  shipping_tax: optional(decimal),
  shipping_discount: optional(decimal),
  tax_included: z.boolean().nullish(),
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
  updated_at: optional(instant),
  tracking: z.array(parcel).max(50).nullish(),
  country: optional(text(60).overwrite((name) => (name.length === 2 ? name.toUpperCase() : name))),
  postcode: optional(looseId),
  disputed: z.boolean().nullish(),
  dates_only: z.array(z.enum(dateKeys)).max(dateKeys.length).nullish(),
  dispatch_only: z.boolean().nullish(),
  doubts: z
    .array(z.object({ about: z.enum(DOUBTS), text: freeText(500) }))
    .max(50)
    .nullish(),
});
