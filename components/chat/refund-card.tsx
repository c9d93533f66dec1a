import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { useSay } from "@/components/ui/language";
import { LIVE_STATUSES, type RefundStatus, stateSaid } from "@/lib/domain/refund-status";
import { type Saying, saying } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";
import type { RefundCard as Refund } from "@/lib/views/chat/cards";
import { EndingChoice } from "./ending-choice";
import { RequestActions } from "./request-actions";
import { ReturnSteps } from "./return-steps";

export const CARD =
  "wrap-anywhere flex w-full flex-col gap-2 rounded-xl border bg-surface p-3 shadow-xs";

/** `stage` counts requested, approved and paid. A refund that ended without payment has none. */
const LOOKS: Record<RefundStatus, { tone: Tone; stage?: number }> = {
  pending: { tone: "warn", stage: 1 },
  approved: { tone: "accent", stage: 2 },
  paying: { tone: "accent", stage: 2 },
  unknown: { tone: "accent", stage: 2 },
  paid: { tone: "good", stage: 3 },
  failed: { tone: "bad" },
  rejected: { tone: "neutral" },
  withdrawn: { tone: "neutral" },
};

/** The next move is the customer's, who has been told where to send the goods. */
function awaitsGoods({ status, sending }: Refund): boolean {
  return status === "pending" && Boolean(sending?.to);
}

function badgeOf(refund: Refund): Saying {
  if (refund.ending) return saying("card.ending", { as: refund.ending.as });
  if (awaitsGoods(refund)) return saying("card.awaits_goods_badge");
  return saying("card.badge", { status: refund.status });
}

function whereItStands(refund: Refund): Saying[] {
  const { status, viaLink, loweredFrom, rejection, demo } = refund;
  const says = [
    awaitsGoods(refund)
      ? saying("card.awaits_goods")
      : saying("card.stands", { state: stateSaid(status) }),
  ];
  if (viaLink && LIVE_STATUSES.includes(status)) says.push(saying("refund.to_payer"));
  if (loweredFrom) says.push(saying("card.lowered", { from: loweredFrom }));
  if (rejection) says.push(saying("refund.reason_given", { reason: rejection }));
  if (demo && status === "paid") says.push(saying("card.demo"));
  return says;
}

export function RefundCard({ refund }: { refund: Refund }): ReactNode {
  const say = useSay();
  const { tone, stage } = LOOKS[refund.status];
  const { ending, sending, choice } = refund;
  return (
    <article aria-label={say("card.title", { order: refund.orderId })} className={CARD}>
      <div className="flex flex-wrap items-center justify-between gap-x-3">
        <p className="font-semibold text-base">{refund.amount}</p>
        <Badge tone={ending && ending.as !== "lapsed" ? "good" : tone}>
          {say(badgeOf(refund))}
        </Badge>
      </div>
      <p className="-mt-1.5 text-muted text-xs">
        {say("card.order", { order: refund.orderId })} · {refund.reason}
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
      <p aria-live="polite">{say([...(ending?.says ?? whereItStands(refund)), ...refund.says])}</p>
      {sending && <ReturnSteps sending={sending} />}
      {choice && <EndingChoice refundId={refund.id} choice={choice} />}
      <RequestActions refund={refund} />
    </article>
  );
}
