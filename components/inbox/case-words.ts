import type { Settlement } from "@/lib/domain/returns";
import { count } from "@/lib/domain/words";
import type { CustomerRecords } from "@/lib/views/inbox/case-records";

export function refundRate({
  orders,
  refundedOrders,
  recentRefunds,
  recentDays,
  waitingRequests,
}: CustomerRecords): string {
  if (orders === 0) return "No orders";
  const waiting = waitingRequests > 0 ? `; ${count(waitingRequests, "other request")} waiting` : "";
  if (refundedOrders === 0) return `${count(orders, "order")}, no other refund${waiting}`;
  const percent = Math.round((100 * refundedOrders) / orders);
  return `${refundedOrders} of ${count(orders, "order")} refunded (${percent}%); ${count(recentRefunds, "other refund")} in ${recentDays} days${waiting}`;
}

export function sentWords({ mailed }: { mailed: boolean }): string {
  return mailed
    ? "Sent in the chat, and queued as a mail."
    : "Sent in the chat only: no mail could go.";
}

export const LAWFUL_DEDUCTIONS =
  "This is a withdrawal by law. You may take off only return postage, if you said so before the sale, and value lost through handling. No restocking fee is allowed.";

export const ENDING_WORDS: Record<Settlement, string> = {
  replacement: "a replacement",
  exchange: "an exchange",
  store_credit: "store credit",
};
