import { z } from "zod";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { seenVersion, settingsSchema } from "@/lib/desk/settings/schema";
import type { Rule } from "@/lib/domain/policy";

export const BUSINESS_KINDS = ["goods", "food", "bookings"] as const;

export type BusinessKind = (typeof BUSINESS_KINDS)[number];

function defaultRules(...reasons: string[]): Rule[] {
  return DEFAULT_SETTINGS.policy.rules.filter(({ reason }) => reasons.includes(reason));
}

function withinAWeek(reason: string, what: string): Rule {
  return {
    reason,
    percent: 100,
    within_days: 7,
    text: `${what} is refunded in full within 7 days.`,
  };
}

/** The rules that each kind of business starts from. */
export const BUSINESSES: Record<BusinessKind, { name: string; rules: Rule[] }> = {
  goods: {
    name: "Goods",
    rules: defaultRules("damaged", "wrong_item", "not_received", "changed_mind", "cancelled"),
  },
  food: {
    name: "Food delivery",
    rules: [
      withinAWeek("damaged", "Food that arrives spilled or spoiled"),
      withinAWeek("wrong_item", "A wrong item"),
      {
        ...withinAWeek("missing_item", "An item missing from a delivery"),
        statuses: ["delivered"],
      },
      withinAWeek("not_received", "An order that never arrives"),
      {
        reason: "late",
        percent: 20,
        within_days: 7,
        late_minutes: 30,
        text: "An order over 30 minutes late gets 20% back within 7 days.",
      },
      ...defaultRules("cancelled"),
    ],
  },
  bookings: {
    name: "Bookings",
    // No window: with no delivery on record it would count from the day of booking, and could
    // close before the day itself.
    rules: [
      {
        reason: "service_failure",
        percent: 100,
        text: "The part of a booking that we failed to give is refunded.",
      },
      { reason: "cancelled", percent: 100, text: "A cancelled booking is refunded in full." },
    ],
  },
};

export const shopInput = z.object({
  version: seenVersion,
  name: settingsSchema.shape.shop.shape.name,
  /** `other` keeps the rules as they are. */
  business: z.enum([...BUSINESS_KINDS, "other"], "must be chosen"),
  /** Agrees to lose rules that the shop has made its own. */
  replace: z.boolean(),
  own_words: z.boolean().optional(),
});
