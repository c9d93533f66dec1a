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
    text: "refund.firstApproverId === staff.id",
    replacement: "false",
  },
} satisfies Record<string, Guard>;

export type GuardName = keyof typeof GUARDS;
