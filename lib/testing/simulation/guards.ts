/**
 * A guard, and the edit that takes it out of a copy of the source. The product has no switch for
 * any of them.
 */
export interface Guard {
  file: string;
  text: string;
  replacement: string;
}

export const GUARDS = {
  /** Each call to Stripe gets a new key. */
  "stored-key": {
    file: "lib/providers/stripe/stripe.ts",
    text: "{ idempotencyKey: key }",
    replacement: "{ idempotencyKey: crypto.randomUUID() }",
  },
  /** A lost reply or a 500 is taken for a failure, which frees the hold. */
  "unknown-keeps-hold": {
    file: "lib/refunds/payouts/pay-refund.ts",
    text: "markUnknown(turn, tx, answer.message)",
    replacement: "fail(turn, tx, answer.message)",
  },
  /** One person may give both approvals. */
  "second-approver": {
    file: "lib/refunds/approve-refund.ts",
    text: "whole.firstApproverId === staff.id",
    replacement: "false",
  },
  /** A line is known only by the shop's id for it. */
  "line-identity": {
    file: "lib/domain/line-identity.ts",
    text: "const likeness of LIKENESSES",
    replacement: "const likeness of [(line) => [line.id]]",
  },
  /** An export's own time is ignored. */
  "older-export": {
    file: "lib/orders/order-input.ts",
    text: "sourceAt: order.updated_at ?? null,",
    replacement: "sourceAt: null,",
  },
  /** The desk's own payments count again when they show in the shop's records. */
  "match-own-refunds": {
    file: "lib/refunds/outside-refunds.ts",
    text: "matchOutside(outside, own)",
    replacement: "matchOutside(outside, [])",
  },
  /** An approval stands whatever happens after it. */
  "reopen-approval": {
    file: "lib/refunds/review-refunds.ts",
    text: "? whyReopened(refund, await againstApproval(tx, refund, facts), update)",
    replacement: "? null",
  },
  /** A failed payout's case shows the facts of the day it was approved. */
  "failed-payout-facts": {
    file: "lib/refunds/revise-order.ts",
    text: "await reviewFailed(desk, tx, after);",
    replacement: "",
  },
  /** Money is booked on the day of its request. */
  "booking-day": {
    file: "lib/refunds/ledger.ts",
    text: "await bookingDay(tx, at)",
    replacement: "await bookingDay(tx, after.createdAt)",
  },
  /** Each call to Shopify gets a new key. */
  "shopify-key": {
    file: "lib/providers/shopify/send-refund.ts",
    text: "{ input, key }",
    replacement: "{ input, key: crypto.randomUUID() }",
  },
  /** A refund that reached only one of two tenders counts as paid in full. */
  "shopify-failed-part": {
    file: "lib/providers/shopify/payments.ts",
    text: "...(failedInPart && { failedInPart }),",
    replacement: "",
  },
} satisfies Record<string, Guard>;

export type GuardName = keyof typeof GUARDS;
