import iconv from "iconv-lite";
import { z } from "zod";
import { isTimeZone } from "@/lib/domain/days";
import { currency, text } from "@/lib/domain/input/fields";
import { parsedJson } from "@/lib/domain/input/json-shape";
import { ORDER_STATUSES } from "@/lib/domain/order";
import { mappingSchema } from "./fields";

function json<Schema extends z.ZodType>(
  schema: Schema,
  example: string,
): z.ZodType<z.output<Schema>, string> {
  return z
    .string()
    .refine((text) => parsedJson(text) !== undefined, `must be JSON, such as ${example}`)
    .transform((text): unknown => JSON.parse(text))
    .pipe(schema as z.ZodType<z.output<Schema>>);
}

const per = z.enum(["row", "order"]).optional();

/** The answers to what a file cannot say for itself. */
export const importOptions = z.object({
  date_order: z
    .enum(["dmy", "mdy"])
    .optional()
    .describe("Whether 03/04 is day first or month first."),
  time_zone: z
    .string()
    .refine(isTimeZone, 'must be a time zone, such as "Europe/London" or "UTC"')
    .optional()
    .describe(
      "The zone of times that have no offset, such as Europe/London. By default, the shop's.",
    ),
  decimal_mark: z.enum(["point", "comma"]).optional().describe("The mark before the decimals."),
  currency: currency.optional().describe("For orders that name none."),
  status: z.enum(ORDER_STATUSES).optional().describe("For orders that have none."),
  encoding: z
    .string()
    .refine(iconv.encodingExists, 'must be an encoding, such as "windows-1251" or "shift_jis"')
    .optional()
    .describe("For a file whose encoding is told wrongly."),
  pending: z
    .enum(["paid", "unpaid"])
    .optional()
    .describe('Whether orders whose status is only "Pending" were paid.'),
  total_per: per.describe("Whose total it is, where an order's rows are alike in everything."),
  refunded_per: per.describe("Whose refund it is, where an order's rows repeat one amount."),
  change_owners: z
    .stringbool()
    .optional()
    .describe("Let the file give an order to another customer."),
  accept_older: z
    .stringbool()
    .optional()
    .describe("Store orders that look older than the desk's. An older `updated_at` never wins."),
  ignore: json(z.array(text(200)).max(200), '["Cost"]')
    .optional()
    .describe(
      "A JSON list of unread columns or keys that do not matter, and so leave no order in doubt. It is remembered for these headers.",
    ),
  mapping: json(mappingSchema, '{"id":"Ref"}')
    .optional()
    .describe(
      'JSON that gives the header of each field\'s column, such as {"id":"Ref"}. It is remembered for these headers.',
    ),
  file_name: text(200).optional().describe("Shown in the list of imports."),
});

export type ImportOptions = z.output<typeof importOptions>;

/** An option that would settle a skipped row, or an order in doubt. */
export type Question =
  | "date_order"
  | "time_zone"
  | "decimal_mark"
  | "currency"
  | "status"
  | "pending"
  | "total_per"
  | "refunded_per";
