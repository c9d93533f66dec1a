import { z } from "zod";
import { decimal, freeText, id, items, text } from "./fields";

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
      note: freeText(1000),
    }),
    z.object({ kind: z.literal("rule"), reason: text(40), items: items.nullish() }),
  ]),
});
