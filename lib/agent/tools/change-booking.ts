import { z } from "zod";
import { instant, looseId } from "@/lib/domain/input/fields";
import { defineTool } from "./define-tool";
import { proposeChange } from "./propose-change";

export const changeBooking = defineTool({
  name: "change_booking",
  description: "Offer to move a booking to another time. The customer confirms it.",
  risk: "consequential",
  input: z.object({
    order_id: looseId,
    starts_at: instant.meta({ type: "string", description: "ISO 8601, with its offset." }),
  }),
  run: ({ order_id, starts_at }, context) =>
    proposeChange(order_id, { kind: "move", startsAt: starts_at }, context),
});
