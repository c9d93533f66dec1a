import { z } from "zod";
import { GOODWILL_REASONS, type GoodwillReason } from "../goodwill";
import { decimal, freeText, id, items, text } from "./fields";

/** No `items` means all that is left of the order, so an empty list must not. */
const ruleAsk = z.object({ reason: text(40), items: items.min(1, "Choose an item.").nullish() });

export const quoteInput = ruleAsk.extend({ additional: z.boolean().default(false) });

export const startRefundInput = z.object({
  request_id: id,
  order_id: id,
  /** The case that it answers, if any. */
  case_id: id.optional(),
  additional: z.boolean().default(false),
  ask: z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal(["goodwill", "overpayment"]),
      amount: decimal,
      goodwill_reason: z.enum(Object.keys(GOODWILL_REASONS) as GoodwillReason[]).optional(),
      note: freeText(1000),
    }),
    ruleAsk.extend({
      kind: z.literal("rule"),
      /** What the button said. It never sets the amount. */
      amount: decimal.optional(),
    }),
  ]),
});
