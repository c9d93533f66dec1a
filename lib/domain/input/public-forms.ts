import { z } from "zod";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { email, freeText, id, text } from "./fields";

const FIELD_LENGTHS = { name: 100, order: 100, postcode: 20, email: 254 };

/** These are quoted in mail, where a line break could pass for the shop's own words. */
function oneLine(field: z.ZodString): z.ZodString {
  return field.overwrite((typed) => typed.replace(/\s+/g, " "));
}

const order = oneLine(text(FIELD_LENGTHS.order));

export const withdrawalInput = z.object({
  name: oneLine(freeText(FIELD_LENGTHS.name)),
  order,
  email,
  request_id: id,
});

export const contactInput = z.object({
  order,
  postcode: oneLine(text(FIELD_LENGTHS.postcode)),
  email: email.nullish(),
  message: freeText(MAX_MESSAGE_LENGTH),
  request_id: id,
});
