import { z } from "zod";
import { isCost } from "@/lib/domain/cost";
import { countryCode } from "@/lib/domain/countries";
import { isTimeZone } from "@/lib/domain/days";
import { currency, decimal, locale, text } from "@/lib/domain/input/fields";
import { amountHint, isCurrency, parseAmount } from "@/lib/domain/money";
import { readHours, WEEKDAYS } from "@/lib/domain/opening-hours";
import { ORDER_STATUSES } from "@/lib/domain/order";

export const MODES = ["auto", "agent", "workflow", "guided"] as const;

export const TOOL_NAMES = [
  "list_orders",
  "get_order",
  "get_policy",
  "search_help",
  "add_note",
  "hand_off",
  "issue_refund",
  "send_email",
  "cancel_order",
  "change_booking",
] as const;

export type ToolName = (typeof TOOL_NAMES)[number];

const cost = decimal.refine(isCost, "must be at most 1000000000, with at most 9 decimals");
const whole = (least: number, most: number): z.ZodNumber => z.number().int().min(least).max(most);
const seconds = z.number().positive().max(86_400);
const hours = z.number().positive().max(8760);

const openingHours = text(20).refine(
  (given) => readHours(given) !== null,
  'must be two times of one day, such as "09:00-17:00"',
);

const amountsByCurrency = z
  .record(
    z.string().refine(isCurrency, 'must be a currency code in capitals, such as "USD"'),
    decimal,
  )
  .superRefine((amounts, context) => {
    for (const [code, amount] of Object.entries(amounts)) {
      if (parseAmount(amount, code) === null)
        context.addIssue({ code: "custom", path: [code], message: `must be ${amountHint(code)}` });
    }
  });

export const ruleSchema = z.strictObject({
  reason: z
    .string()
    .regex(/^[a-z][a-z0-9_]{0,39}$/, "must be lower-case letters, digits and underscores")
    .refine((reason) => reason !== "goodwill", "is kept for refunds that staff start"),
  name: text(60).optional(),
  percent: whole(0, 100),
  text: text(500),
  translations: z
    .record(locale, z.strictObject({ name: text(60).optional(), text: text(500).optional() }))
    .refine((given) => Object.keys(given).length <= 50, "must have at most 50 languages")
    .optional(),
  within_days: whole(0, 36_500).optional(),
  statuses: z.array(z.enum(ORDER_STATUSES)).min(1).optional(),
  late_minutes: whole(0, 1_000_000).optional(),
  requires_return: z.boolean().optional(),
  keep_under: amountsByCurrency.optional(),
  return_postage: amountsByCurrency.optional(),
  damage_percent: whole(0, 100).optional(),
  excluded_items: z.array(text(200)).max(200).optional(),
  pro_rata_hours: z.boolean().optional(),
});

// The desk's own fields: an extra parameter must not get around the budget or the tools' guards.
const RESERVED_PARAMETERS = [
  "model",
  "messages",
  "tools",
  "stream",
  "n",
  "max_tokens",
  "max_completion_tokens",
];

const origin = z
  .string()
  .refine(
    (value) => /^https?:/.test(value) && URL.canParse(value) && new URL(value).origin === value,
    'must be an origin, such as "https://shop.example.com"',
  );

const country = text(60)
  .overwrite((written) => countryCode(written) ?? written)
  .refine((code) => countryCode(code) === code, 'must be a country, such as "DE" or "GB"');

export const settingsSchema = z.strictObject({
  mode: z.enum(MODES),
  model: z.strictObject({
    currency,
    input_per_million: cost.nullable(),
    cached_input_per_million: cost.nullable(),
    output_per_million: cost.nullable(),
    max_output_tokens: whole(1, 1_000_000),
    max_tokens_field: z.enum(["auto", "max_tokens", "max_completion_tokens"]),
    extra_parameters: z.record(
      z.string().refine((key) => !RESERVED_PARAMETERS.includes(key), "is set by the desk"),
      z.json(),
    ),
    paused: z.boolean(),
    own_words: z.boolean(),
  }),
  limits: z.strictObject({
    steps: whole(1, 100_000),
    tokens: whole(1, 1_000_000_000),
    seconds,
    tool_seconds: seconds,
    cost,
    daily_cost: cost,
    customer_daily_cost: cost,
    tool_calls: whole(0, 1_000_000),
    calls_per_tool: z.partialRecord(z.enum(["default", ...TOOL_NAMES]), whole(0, 1_000_000)),
    result_bytes: whole(1, 1_000_000_000),
    writes: whole(0, 1_000_000),
    retries: whole(0, 100),
    tool_errors: whole(1, 1_000_000),
    refunds: whole(0, 1_000_000),
    refund_total: amountsByCurrency,
  }),
  tools: z.record(z.enum(TOOL_NAMES), z.boolean()),
  approval: z.strictObject({
    support_limit: amountsByCurrency,
    second_approver_above: amountsByCurrency,
    undo_seconds: z.number().min(0).max(86_400),
  }),
  payouts: z.strictObject({
    poll_seconds: seconds,
    paused: z.boolean(),
    daily_cap: amountsByCurrency,
    bank_days: whole(1, 90),
  }),
  policy: z.strictObject({
    rules: z
      .array(ruleSchema)
      .max(40)
      .refine(
        (rules) => new Set(rules.map((rule) => rule.reason)).size === rules.length,
        "each reason may have only one rule",
      ),
  }),
  returns: z.strictObject({
    address: text(500).nullable(),
    label_url: z
      .url({ protocol: /^https?$/ })
      .max(1000)
      .nullable(),
    days: whole(1, 365),
    offer_replacement: z.boolean(),
    offer_exchange: z.boolean(),
    offer_store_credit: z.boolean(),
  }),
  changes: z.strictObject({ restore_minutes: whole(0, 43_200) }),
  inbox: z.strictObject({ overdue_hours: hours, answer_hours: hours.nullable() }),
  alerts: z.strictObject({ cost_times_median: whole(2, 1000), ceiling_percent: whole(1, 100) }),
  shop: z.strictObject({
    name: text(80),
    colour: z.string().regex(/^#[0-9a-fA-F]{6}$/, 'must be a colour, such as "#4f46e5"'),
    time_zone: text(60).refine(isTimeZone, 'must be a time zone, such as "Europe/London"'),
    withdrawal_countries: z
      .array(country)
      .max(250)
      .overwrite((codes) => [...new Set(codes)]),
    withdrawal_exempt_items: z.array(text(200)).max(200),
    opening_hours: z.record(z.enum(WEEKDAYS), openingHours.nullable()),
    locale,
  }),
  widget: z.strictObject({ origins: z.array(origin).max(20) }),
  webhooks: z.strictObject({
    url: z
      .url({ protocol: /^https?$/ })
      .max(2000)
      .nullable(),
    allow_private: z.boolean(),
  }),
  retention: z.strictObject({ transcript_days: whole(1, 36_500).nullable() }),
});

/** The version that a form showed. */
export const seenVersion = whole(1, 2_000_000_000);

export const settingsEdit = z.object({
  version: seenVersion,
  patch: z.record(z.string(), z.unknown()),
});

/** A null rule removes the reason from the policy. */
export const ruleChange = z
  .object({ reason: ruleSchema.shape.reason, rule: ruleSchema.nullable() })
  .refine(
    ({ reason, rule }) => rule === null || rule.reason === reason,
    "a rule's reason cannot change",
  );

export const ruleEdit = ruleChange.safeExtend({ version: seenVersion });

export type RuleChange = z.infer<typeof ruleChange>;

export type Settings = z.infer<typeof settingsSchema>;
export type Limits = Settings["limits"];

/** These decide where customers' data goes, or when it is destroyed. */
export const ADMIN_SECTIONS: (keyof Settings)[] = ["widget", "webhooks", "retention"];
