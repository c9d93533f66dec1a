import type { CaseKind } from "@/lib/db/types";
import { count } from "@/lib/domain/words";
import type { CustomerRecords } from "@/lib/views/inbox/case-records";

const KIND_NAMES: Record<CaseKind, string> = {
  refund: "Refund",
  manual_payout: "Pay by hand",
  failed_payout: "Failed payout",
  handoff: "Needs a person",
  declined: "Turned down",
  email: "Email to check",
  order_change: "Order change",
  review: "Review",
};

export function caseTitle(kind: CaseKind, amount: string | null): string {
  return amount ? `${KIND_NAMES[kind]} ${amount}` : KIND_NAMES[kind];
}

export function refundRate({
  orders,
  refundedOrders,
  recentRefunds,
  recentDays,
}: CustomerRecords): string {
  if (orders === 0) return "No orders";
  if (refundedOrders === 0) return `${count(orders, "order")}, no other refund`;
  const percent = Math.round((100 * refundedOrders) / orders);
  return `${refundedOrders} of ${count(orders, "order")} refunded (${percent}%); ${count(recentRefunds, "other refund")} in ${recentDays} days`;
}

export function sentWords({ mailed }: { mailed: boolean }): string {
  return mailed
    ? "Sent in the chat, and queued as a mail."
    : "Sent in the chat only: no mail could go.";
}
