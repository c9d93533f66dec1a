import { type Saying, saying } from "./saying";

export const REFUND_STATUSES = [
  "pending",
  "approved",
  "paying",
  "unknown",
  "paid",
  "failed",
  "rejected",
  "withdrawn",
] as const;

export type RefundStatus = (typeof REFUND_STATUSES)[number];

const NEXT: Record<RefundStatus, readonly RefundStatus[]> = {
  pending: ["pending", "approved", "rejected", "withdrawn"],
  // Back to pending is an undo, or a change in the order before anything was sent.
  approved: ["pending", "approved", "paying", "paid", "failed", "withdrawn"],
  paying: ["paying", "unknown", "paid", "failed"],
  unknown: ["unknown", "paying", "paid", "failed"],
  // A provider can take back a success weeks later.
  paid: ["paying", "failed"],
  failed: [],
  rejected: [],
  withdrawn: [],
};

/** Statuses whose amount is held or spent. The database's `held_minor` says the same. */
export const LIVE_STATUSES: RefundStatus[] = ["pending", "approved", "paying", "unknown", "paid"];

/** Those whose money has left, or may have. */
export const SENT_STATUSES: RefundStatus[] = ["paying", "unknown", "paid"];

export function canMove(from: RefundStatus, to: RefundStatus): boolean {
  return NEXT[from].includes(to);
}

/** Completes "Your refund …", in words that promise no more than the row does. */
export function stateSaid(status: RefundStatus): Saying {
  return saying(`refund.state.${status}`);
}
