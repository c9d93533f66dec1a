import { z } from "zod";
import { CONDITIONS, plainNumber, SETTLEMENTS } from "../returns";
import { decimal, freeText, id, items, text } from "./fields";

// Forms check with these in the browser, so nothing here may import the server's code.

export const someItems = items.min(1, "choose at least one item");

export const deductionsInput = z
  .array(z.object({ reason: freeText(200), amount: decimal }))
  .max(10);

export const receiptInput = z.object({
  return_id: id,
  items: z
    .array(items.element.extend({ condition: z.enum(CONDITIONS).default("good") }))
    .min(1, "say how many of at least one item came")
    .max(1000),
});

/** Receipts add up, so one that comes through the API must be told from its repeat. */
export const receiptRequest = receiptInput.extend({ request_id: id });

const trackingNumber = text(60).overwrite(plainNumber);

export const postingInput = z.object({
  return_id: id,
  tracking: trackingNumber.optional(),
  /** The message that holds their photo of the receipt. */
  photo_seq: z.int().min(1).max(2_000_000_000).optional(),
});

export const wishInput = z.object({
  refund_id: id,
  /** Null goes back to a refund. */
  wish: z.enum(SETTLEMENTS).nullable(),
  note: freeText(200).nullish(),
});
