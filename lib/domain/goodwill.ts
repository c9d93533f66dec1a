/** Why goodwill was given. The list is fixed, so that it can be counted. */
export const GOODWILL_REASONS = {
  price_drop: "Price drop",
  forgotten_code: "Forgotten discount code",
  delay: "Delay",
  poor_service: "Poor service",
  other: "Other",
} as const;

export type GoodwillReason = keyof typeof GOODWILL_REASONS;
