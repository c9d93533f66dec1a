import { z } from "zod";
import { freeText, id, items, text } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";

// The refund form checks with these in the browser, so nothing here may import the server's code.

/** Without a `conversation_id`, the request starts a conversation. */
export const chatRequest = z.object({ request_id: id, conversation_id: id.nullish() });

/** It may name the refusal that the person is to look at: staff's by its refund, the policy's by its order. */
export const personRequest = chatRequest.extend({
  refund_id: id.nullish(),
  order_id: id.nullish(),
});

export const formInput = chatRequest.extend({
  order_id: id,
  reason: text(40),
  /** None means all that is left of the order. */
  items: items.nullish(),
  words: freeText(MAX_MESSAGE_LENGTH).nullish(),
  additional: z.boolean().default(false),
  /** The waiting request that this one takes the place of. */
  corrects: id.nullish(),
});
