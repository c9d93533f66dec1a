import { z } from "zod";
import { decimal, freeText, id } from "./fields";

export const correctionInput = z.object({
  order_id: id,
  /** The figure that was on screen. */
  shown: decimal,
  amount: decimal,
  note: freeText(500),
});
