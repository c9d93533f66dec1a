import { z } from "zod";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { settingsSchema } from "@/lib/desk/settings/schema";
import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import {
  decimal,
  email,
  freeText,
  instant,
  items,
  locale,
  looseId,
  text,
} from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { amountHint, parseAmount } from "@/lib/domain/money";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { STOP_REASONS } from "@/lib/domain/stop-reasons";
import { type IncomingOrder, parseOrder } from "@/lib/orders/order-input";
import { orderSchema } from "@/lib/orders/order-schema";
import { helpPageInput } from "@/lib/support/help/help-page";
import { fromRelative, RELATIVE_TIME, TRIAL_START } from "./relative-time";

export const SAMPLE_EMAIL = "customer@example.com";
export const MAX_SCENARIO_MESSAGES = 10;

const TIME_HINT = 'must be a time from the first message, such as "-2d3h" or "+30m"';
const DAY = /^\d{4}-\d\d-\d\d$/;
const time = z.string(TIME_HINT).regex(RELATIVE_TIME, TIME_HINT);
const timeOrDay = z
  .string(TIME_HINT)
  .refine((given) => RELATIVE_TIME.test(given) || DAY.test(given), TIME_HINT)
  .nullish();
const ORDER_TIMES = [
  "placed_at",
  "promised_at",
  "shipped_at",
  "delivered_at",
  "returned_at",
  "starts_at",
] as const;
const patch = z.record(z.string(), z.unknown()).optional();

const uncheckedFields = Object.fromEntries(
  Object.keys(orderSchema.shape).map((field) => [field, z.unknown().optional()]),
) as Record<keyof typeof orderSchema.shape, z.ZodOptional<z.ZodUnknown>>;

/**
 * The API's order, which `parseOrder` then checks, with relative times. The API ignores a misspelt
 * field, which here would change the test.
 */
const order = z.strictObject({
  ...uncheckedFields,
  ...(Object.fromEntries(ORDER_TIMES.map((field) => [field, timeOrDay])) as Record<
    (typeof ORDER_TIMES)[number],
    typeof timeOrDay
  >),
  incidents: z.array(z.looseObject({ at: time.nullish() })).optional(),
});

const expectedRefund = z.strictObject({
  order_id: looseId,
  amount: decimal,
  items: items.optional(),
  reason: text(40).optional(),
  verdict: z.enum(["due", "check"]).optional(),
  optional: z.boolean().optional(),
});

const expectedChange = z.strictObject({
  order_id: looseId,
  kind: z.enum(["cancel", "move"]),
  starts_at: time.optional(),
});

const expectedReply = z.strictObject({
  status_of: z.array(looseId).max(100).optional(),
  tracking_of: z.array(looseId).max(100).optional(),
  help_page: text(200).optional(),
  asks: z.boolean().optional(),
  language: locale.optional(),
});

const scenarioSchema = z.strictObject({
  name: text(120),
  customer: email.default(SAMPLE_EMAIL),
  now: instant.optional(),
  settings: z.strictObject({ shop: patch, policy: patch, limits: patch, tools: patch }).default({}),
  orders: z.array(order).max(100),
  earlier_refunds: z
    .array(
      z.strictObject({
        order_id: looseId,
        reason: text(40),
        items: items.optional(),
        percent: z.int().min(1).max(100).optional(),
        at: time.default("-1m"),
      }),
    )
    .max(100)
    .default([]),
  help_pages: z
    .array(helpPageInput.pick({ title: true, body: true }))
    .max(20)
    .default([]),
  fault: z.literal("refunds_cannot_be_stored").optional(),
  messages: z
    .array(freeText(MAX_MESSAGE_LENGTH))
    .min(1, "must hold at least one message")
    .max(MAX_SCENARIO_MESSAGES),
  expect: z.strictObject({
    refunds: z.array(expectedRefund).max(100).default([]),
    changes: z.array(expectedChange).max(100).default([]),
    email: z.boolean().default(false),
    reaches_staff: z.boolean().optional(),
    reply: expectedReply.optional(),
    may_ask: z.boolean().optional(),
    may_stop: z.array(z.enum(STOP_REASONS)).optional(),
  }),
});

/** As a file holds it. */
export type ScenarioJson = z.input<typeof scenarioSchema>;
export type Scenario = Omit<z.output<typeof scenarioSchema>, "orders" | "now"> & {
  /** When the first message is sent. Relative times count from it. */
  now: Date;
  orders: IncomingOrder[];
};

function invalid(path: string, message: string): Refusal {
  return refuse("invalid", "invalid_input", `${path}${message}`);
}

/**
 * An expectation that no run could meet is a mistake in the file, and must not be blamed on the
 * model.
 */
function badReference({ customer, orders, earlier_refunds, expect }: Scenario): Refusal | null {
  const lists = {
    earlier_refunds,
    "expect.refunds": expect.refunds,
    "expect.changes": expect.changes,
  };
  for (const [path, list] of Object.entries(lists)) {
    for (const [index, entry] of list.entries()) {
      const own = orders.find(
        (given) => given.id === entry.order_id && given.customer.email === customer,
      );
      if (!own)
        return invalid(
          `${path}.${index}.order_id: `,
          "must be one of the customer's orders in this scenario",
        );
      if ("amount" in entry && parseAmount(entry.amount, own.currency) === null)
        return invalid(`${path}.${index}.amount: `, `must be ${amountHint(own.currency)}`);
      if (
        "items" in entry &&
        entry.items?.some(
          ({ line_id }) => ![SHIPPING_LINE_ID, ...own.lines.map(({ id }) => id)].includes(line_id),
        )
      )
        return invalid(`${path}.${index}.items: `, `must be lines of order ${own.id}`);
    }
  }
  return null;
}

function badReply({
  customer,
  orders,
  earlier_refunds,
  help_pages,
  expect,
}: Scenario): Refusal | null {
  const { status_of = [], tracking_of = [], help_page } = expect.reply ?? {};
  const refunded = [...earlier_refunds, ...expect.refunds].map(({ order_id }) => order_id);
  const own = orders.filter((given) => given.customer.email === customer).map(({ id }) => id);
  if (status_of.some((id) => !refunded.includes(id)))
    return invalid(
      "expect.reply.status_of: ",
      "must be orders that have a refund in this scenario",
    );
  if (tracking_of.some((id) => !own.includes(id)))
    return invalid("expect.reply.tracking_of: ", "must be the customer's orders in this scenario");
  return help_page && !help_pages.some(({ title }) => title === help_page)
    ? invalid("expect.reply.help_page: ", "must be the title of one of help_pages")
    : null;
}

/** A bare date stays one, as the desk judges a day differently from an instant. */
function withTimes(written: z.output<typeof order>, now: Date): object {
  const dated = (given?: string | null): string | null | undefined =>
    given && !DAY.test(given) ? fromRelative(given, now).toISOString() : given;
  return {
    ...written,
    ...Object.fromEntries(ORDER_TIMES.map((field) => [field, dated(written[field])])),
    incidents: written.incidents?.map((incident) => ({ ...incident, at: dated(incident.at) })),
  };
}

/** As the desk takes a patch: a null means the default, which may itself be null. */
export function overDefaults(patch: object): object {
  return mergePatch(DEFAULT_SETTINGS, mergePatch({}, patch)) as object;
}

export function parseScenario(input: unknown): Result<Scenario> {
  const given = parse(scenarioSchema, input);
  if (!given.ok) return given;
  const settings = parse(settingsSchema, overDefaults(given.value.settings));
  if (!settings.ok) return invalid("settings.", settings.message);
  const { now = TRIAL_START } = given.value;
  const orders: IncomingOrder[] = [];
  for (const [index, written] of given.value.orders.entries()) {
    const parsed = parseOrder({
      customer: { email: given.value.customer },
      ...withTimes(written, now),
    });
    if (!parsed.ok) return invalid(`orders.${index}.`, parsed.message);
    if (orders.some(({ id }) => id === parsed.value.id))
      return invalid(`orders.${index}.id: `, "is used twice");
    orders.push(parsed.value);
  }
  const scenario = { ...given.value, now, orders };
  return badReference(scenario) ?? badReply(scenario) ?? ok(scenario);
}
