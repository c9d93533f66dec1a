import { z } from "zod";
import { ROLES } from "@/lib/domain/actor";
import { email, id, text } from "@/lib/domain/input/fields";

// Forms check with these in the browser, so nothing here may import the server's code.

export const newStaffInput = z.object({ email, name: text(200), role: z.enum(ROLES) });

export const staffDetails = newStaffInput.extend({ disabled: z.boolean() });

export const staffChangeInput = staffDetails.partial().extend({ id });

/** A form sends what it showed, so that it cannot put back what a colleague has changed since. */
export const staffEditInput = staffDetails.extend({
  id,
  seen: staffDetails.extend({ name: z.string(), email: z.string() }),
});

export const newTokenInput = z.object({ name: text(80), programId: id.optional() });

export type StaffDetails = z.infer<typeof staffDetails>;
export type StaffChange = z.infer<typeof staffChangeInput> & { seen?: StaffDetails };
