import { z } from "zod";
import { toQuantity } from "@/lib/domain/order";
import { arrivalsOf } from "./goods";
import { type Parcel, RETURN_STATUSES } from "./parcel";

export const returnJsonSchema = z.object({
  id: z.string(),
  number: z.string(),
  order_id: z.string(),
  status: z.enum(RETURN_STATUSES),
  items: z.array(
    z.object({
      line_id: z.string(),
      name: z.string(),
      quantity: z.number(),
      received: z.number(),
      damaged: z.number().describe("Of those received."),
    }),
  ),
  refund_ids: z.array(z.string()),
  receipt_ids: z.array(z.string()).describe("Oldest first."),
  due_on: z.iso.date().nullable().describe("The last day to post it."),
  tracking: z.string().nullable(),
  created_at: z.iso.datetime(),
});

export type ReturnJson = z.infer<typeof returnJsonSchema>;

export function returnJson({ row, refunds, tallies, status, isAllBack }: Parcel): ReturnJson {
  return {
    id: row.id,
    number: row.number,
    order_id: row.orderId,
    status,
    items: tallies.map(({ line_id, name, milli, missingMilli, damagedMilli }) => ({
      line_id,
      name,
      quantity: toQuantity(milli),
      received: toQuantity(isAllBack ? milli : milli - missingMilli),
      damaged: toQuantity(damagedMilli),
    })),
    refund_ids: refunds.map(({ id }) => id),
    receipt_ids: [...new Set(refunds.flatMap(arrivalsOf).map(({ receiptId }) => receiptId))].sort(),
    due_on: row.dueDay,
    tracking: row.tracking,
    created_at: row.createdAt.toISOString(),
  };
}
