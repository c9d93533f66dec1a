import { z } from "zod";
import { looseId } from "@/lib/domain/input/fields";
import { defineTool } from "./define-tool";
import { proposeChange } from "./propose-change";

export const cancelOrder = defineTool({
  name: "cancel_order",
  description:
    'Offer to cancel and refund an order whose status is "placed". The customer confirms it.',
  risk: "consequential",
  input: z.object({ order_id: looseId }),
  run: ({ order_id }, context) => proposeChange(order_id, { kind: "cancel" }, context),
});
