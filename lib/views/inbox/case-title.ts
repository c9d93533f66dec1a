import type { CaseKind, Refund, Task } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import { clip, label } from "@/lib/domain/words";
import { itemsOf } from "@/lib/refunds/refund-json";

export const STEPS: Record<CaseKind, { stage: string; name: string }> = {
  refund: { stage: "to_approve", name: "Refund" },
  manual_payout: { stage: "to_pay", name: "Pay by hand" },
  failed_payout: { stage: "payout_failed", name: "Failed payout" },
  handoff: { stage: "to_answer", name: "Needs a person" },
  declined: { stage: "turned_down", name: "Turned down" },
  email: { stage: "email_to_check", name: "Email to check" },
  order_change: { stage: "change_to_make", name: "Order change" },
  review: { stage: "to_review", name: "Review" },
};

type Titled = Pick<
  Refund,
  "id" | "amountMinor" | "currency" | "items" | "wish" | "wishNote" | "settledAs" | "status"
>;

/** What the customer wants. Their own words stand in quotes, as nothing has checked them. */
export function titleOf({ kind, summary, customerWords }: Task, refund?: Titled | null): string {
  const { name } = STEPS[kind];
  if (kind === "order_change") return summary;
  if (!refund) {
    const words = customerWords && `“${clip(customerWords.replace(/\s+/g, " "), 80)}”`;
    return kind === "handoff" ? (words ?? name) : [name, words].filter(Boolean).join(": ");
  }
  const items = clip(
    itemsOf(refund)
      .map((item) => item.name)
      .join(", "),
    60,
  );
  const ending = refund.status === "pending" ? refund.wish : refund.settledAs;
  if (ending) {
    const note = refund.wishNote && `“${clip(refund.wishNote, 40)}”`;
    const what = [items, note].filter(Boolean).join(", ");
    return `${label(ending)}: ${what || displayMinor(refund.amountMinor, refund.currency)}`;
  }
  return `${name} ${displayMinor(refund.amountMinor, refund.currency)}${items && `: ${items}`}`;
}
