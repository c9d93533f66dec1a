import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { useSay } from "@/components/ui/language";
import { type RefundStatus, stateSaid } from "@/lib/domain/refund-status";
import { clip } from "@/lib/domain/words";
import type { RefundCard as Refund } from "@/lib/views/chat/cards";
import { RequestActions } from "./request-actions";

export const CARD = "flex w-full flex-col gap-2 rounded-xl border bg-surface p-3 shadow-xs";

/** `stage` counts requested, approved and paid. A refund that ended without payment has none. */
const LOOKS: Record<RefundStatus, { word: string; tone: Tone; stage?: number }> = {
  pending: { word: "Pending review", tone: "warn", stage: 1 },
  approved: { word: "Approved", tone: "accent", stage: 2 },
  paying: { word: "Approved", tone: "accent", stage: 2 },
  unknown: { word: "Approved", tone: "accent", stage: 2 },
  paid: { word: "Paid", tone: "good", stage: 3 },
  failed: { word: "Payment failed", tone: "bad" },
  rejected: { word: "Turned down", tone: "neutral" },
  withdrawn: { word: "Withdrawn", tone: "neutral" },
};

export function RefundCard({ refund }: { refund: Refund }): ReactNode {
  const { word, tone, stage } = LOOKS[refund.status];
  return (
    <article aria-label={`Refund for order ${refund.orderId}`} className={CARD}>
      <div className="flex items-center justify-between gap-3">
        <p className="font-semibold text-base">{refund.amount}</p>
        <Badge tone={tone}>{word}</Badge>
      </div>
      <p className="-mt-1.5 text-muted text-xs">
        Order {refund.orderId} · {refund.reason}
        {refund.items.length > 0 && ` · ${clip(refund.items.join(", "), 160)}`}
      </p>
      {stage && (
        <div aria-hidden className="flex gap-1">
          {[1, 2, 3].map((step) => (
            <div
              key={step}
              className={clsx(
                "h-1 flex-1 rounded-full",
                step > stage ? "bg-line" : stage === 3 ? "bg-good" : "bg-accent",
              )}
            />
          ))}
        </div>
      )}
      <p aria-live="polite">
        This refund {useSay()(stateSaid(refund.status))}.
        {refund.viaLink && stage && " Refunds go back to the payment that the order was made with."}
        {refund.loweredFrom && ` It was lowered from ${refund.loweredFrom}.`}
        {refund.rejection && ` The reason given: ${refund.rejection}`}
        {refund.demo && refund.status === "paid" && " Demo payment: no money moved."}
      </p>
      <RequestActions refund={refund} />
    </article>
  );
}
