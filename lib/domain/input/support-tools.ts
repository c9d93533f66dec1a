import { z } from "zod";
import { MAX_MESSAGE_LENGTH } from "../message-limit";
import { unknownBlank, withoutBlanks } from "../reply-blanks";
import { email, freeText, id, text } from "./fields";

export const savedReplyInput = z.object({
  /** With these two, it replaces that version of that reply. */
  id: id.optional(),
  version: z.int32().optional(),
  title: text(80),
  text: freeText(MAX_MESSAGE_LENGTH).superRefine((words, context) => {
    const unknown = unknownBlank(words);
    if (unknown)
      context.addIssue(`has "${unknown}", but the blanks are {name}, {order} and {amount}`);
  }),
});

export const firstMessageInput = z.object({
  customer_id: id,
  order_id: id.optional(),
  text: withoutBlanks(freeText(MAX_MESSAGE_LENGTH)),
  request_id: id,
});

export const customerNoteInput = z.object({
  customer_id: id,
  text: freeText(MAX_MESSAGE_LENGTH),
  request_id: id,
});

export const alwaysCheckInput = z.object({ customer_id: id, always_check: z.boolean() });

export const linkInput = z.object({ order_id: id, email });

export const unlinkInput = z.object({ order_id: id, customer_id: id });

/** With no `to_id`, the cases go to the queue. */
export const reassignInput = z.object({ from_id: id, to_id: id.nullable() });
