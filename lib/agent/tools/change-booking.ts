import { z } from "zod";
import { timeOnClock } from "@/lib/domain/days";
import { instant, looseId } from "@/lib/domain/input/fields";
import { defineTool } from "./define-tool";
import { proposeChange } from "./propose-change";

/** A time with no offset is on the shop's clock. */
const shopClock = z.iso.datetime({ local: true }).refine((time) => time >= "1970");

export const changeBooking = defineTool({
  name: "change_booking",
  description: "Offer to move a booking to another time. The customer confirms it.",
  risk: "consequential",
  input: z.object({
    order_id: looseId,
    starts_at: z.union([instant, shopClock], 'must be a time, such as "2026-12-20T15:00"').meta({
      type: "string",
      description: "The time as the customer gave it, with no offset: YYYY-MM-DDTHH:MM.",
    }),
  }),
  run({ order_id, starts_at: given }, context) {
    const { time_zone } = context.run.settings.shop;
    const startsAt = typeof given === "string" ? timeOnClock(given, time_zone) : given;
    return proposeChange(order_id, { kind: "move", startsAt }, context);
  },
});
