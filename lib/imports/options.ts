import iconv from "iconv-lite";
import { z } from "zod";
import { currency, text } from "@/lib/domain/input/fields";
import { ORDER_STATUSES } from "@/lib/domain/order";
import { mappingSchema } from "./fields";

function accepts(make: (value: string) => unknown): (value: string) => boolean {
  return (value) => {
    try {
      make(value);
      return true;
    } catch {
      return false;
    }
  };
}

/** The answers to what a file cannot say for itself. */
export const importOptions = z.object({
  date_order: z
    .enum(["dmy", "mdy"])
    .optional()
    .describe("Whether 03/04 is day first or month first."),
  time_zone: z
    .string()
    .refine(
      accepts((timeZone) => new Intl.DateTimeFormat("en", { timeZone })),
      'must be a time zone, such as "Europe/London" or "UTC"',
    )
    .optional()
    .describe("The zone of times that have no offset, such as Europe/London."),
  decimal_mark: z.enum(["point", "comma"]).optional().describe("The mark before the decimals."),
  currency: currency.optional().describe("For orders that name none."),
  status: z.enum(ORDER_STATUSES).optional().describe("For orders that have none."),
  encoding: z
    .string()
    .refine(iconv.encodingExists, 'must be an encoding, such as "windows-1251" or "shift_jis"')
    .optional()
    .describe("For a file that is neither Unicode nor Windows-1252."),
  mapping: z
    .string()
    .refine(accepts(JSON.parse), 'must be JSON, such as {"id":"Ref"}')
    .transform((json): unknown => JSON.parse(json))
    .pipe(mappingSchema)
    .optional()
    .describe(
      'JSON that gives the header of each field\'s column, such as {"id":"Ref"}. It is remembered for these headers.',
    ),
  file_name: text(200).optional().describe("Shown in the list of imports."),
});

export type ImportOptions = z.output<typeof importOptions>;

/** An option that would settle a skipped row. */
export type Question = "date_order" | "time_zone" | "decimal_mark" | "currency" | "status";
