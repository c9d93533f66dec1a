import { z } from "zod";
import type { StandingApproval } from "@/lib/db/types";
import { seenVersion } from "@/lib/desk/settings/schema";
import { currency, decimal, text } from "@/lib/domain/input/fields";
import { amountHint, displayMoney, parseAmount } from "@/lib/domain/money";

/** The customer's cap looks back this far. */
export const CUSTOMER_CAP_DAYS = 30;

export const CAP_NAMES = ["refund", "customer", "day"] as const;

export const CAP_LABELS = {
  refund: "Each refund",
  customer: `Each customer, ${CUSTOMER_CAP_DAYS} days`,
  day: "Each day (UTC)",
};

export const currencyCaps = z
  .object({ currency, refund: decimal, customer: decimal, day: decimal })
  .superRefine((caps, context) => {
    for (const name of CAP_NAMES) {
      const minor = parseAmount(caps[name], caps.currency);
      if (minor === null)
        context.addIssue({
          code: "custom",
          path: [name],
          message: `must be ${amountHint(caps.currency)}`,
        });
      if (minor === 0n)
        context.addIssue({ code: "custom", path: [name], message: "must be above zero" });
    }
  });

export type Caps = z.infer<typeof currencyCaps>;

export const standingTerms = z.object({
  reason: text(40),
  /** The version whose rule the manager read. */
  settings_version: seenVersion,
  caps: z
    .array(currencyCaps)
    .min(1, "must list a currency")
    .max(50)
    .refine(
      (caps) => new Set(caps.map((cap) => cap.currency)).size === caps.length,
      "must list each currency only once",
    ),
  review_every: z.number().int().min(1).max(100),
});

export type StandingTerms = z.infer<typeof standingTerms>;

/** They were checked when the approval was given. */
export function capsOf(approval: Pick<StandingApproval, "caps">): Caps[] {
  return approval.caps as Caps[];
}

/** A refund must fit all three caps, so a lower total quietly becomes the cap for each refund. */
export function capsWarning(caps: Caps): string | null {
  const minorOf = (name: (typeof CAP_NAMES)[number]): bigint =>
    parseAmount(caps[name], caps.currency) ?? 0n;
  const lowest = minorOf("customer") < minorOf("day") ? "customer" : "day";
  if (minorOf(lowest) >= minorOf("refund")) return null;
  const [each, total] = [caps.refund, caps[lowest]].map((amount) =>
    displayMoney({ amount, currency: caps.currency }),
  );
  return `Each refund may be ${each}, but each ${lowest} only ${total}, so no refund over ${total} is approved this way.`;
}
