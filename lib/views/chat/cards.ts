import type { OrderChange, Refund, Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Item } from "@/lib/domain/assess";
import { unitsSaid } from "@/lib/domain/order";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { totalDeducted } from "@/lib/domain/returns";
import { reasonSaid } from "@/lib/domain/rule-wording";
import { moneyFor, type Reader, sayTo, timeSaid, verbatim } from "@/lib/domain/saying";
import { toOrder } from "@/lib/orders/stored-order";
import { changeSaid } from "@/lib/refunds/order-changes/describe-change";
import { canRestore } from "@/lib/refunds/order-changes/restore-change";
import { deductionsOf, itemsOf } from "@/lib/refunds/refund-json";
import { isCustomersToChange } from "@/lib/support/conversations/own-request";
import { type ReturnCard, returnCard } from "./return-card";

/**
 * All that a customer may see of a refund. The verdict, its facts and staff's notes are left out
 * here.
 */
export interface RefundCard extends ReturnCard {
  id: string;
  orderId: string;
  amount: string;
  /** What it was at first, when it is now less. */
  loweredFrom: string | null;
  reason: string;
  items: string[];
  status: RefundStatus;
  rejection: string | null;
  /** What the form starts from, while the customer may still change or withdraw it. */
  changeable: { reason: string; items: Item[] } | null;
  demo: boolean;
  /** The money goes to whoever paid, who may be someone else. */
  viaLink: boolean;
  createdAt: string;
}

function moneyCard(refund: Refund, reader: Reader): Omit<RefundCard, keyof ReturnCard> {
  const say = sayTo(reader);
  const { id, orderId, status, amountMinor, proposedMinor, currency } = refund;
  const deductedMinor = totalDeducted(deductionsOf(refund), currency);
  const money = (minor: bigint): string => moneyFor(reader, minor, currency);
  return {
    id,
    orderId,
    status,
    amount: money(amountMinor),
    loweredFrom: amountMinor + deductedMinor < proposedMinor ? money(proposedMinor) : null,
    reason: say(reasonSaid(refund)),
    items: itemsOf(refund).map((item) => say(unitsSaid(item, item.quantity)).replace(/^1 × /, "")),
    rejection: status === "rejected" ? refund.decisionNote : null,
    changeable: isCustomersToChange(refund)
      ? {
          reason: refund.reason,
          items: itemsOf(refund).map(({ line_id, quantity }) => ({ line_id, quantity })),
        }
      : null,
    demo: refund.provider === "demo",
    viaLink: refund.viaLink,
    createdAt: refund.createdAt.toISOString(),
  };
}

export async function refundCards(
  tx: Tx,
  refunds: Refund[],
  now: Date,
  reader: Reader,
): Promise<RefundCard[]> {
  if (refunds.length === 0) return [];
  const settings = await currentSettings(tx);
  const cards: RefundCard[] = [];
  for (const refund of refunds)
    cards.push({ ...moneyCard(refund, reader), ...(await returnCard(tx, settings, refund, now)) });
  return cards;
}

export interface ChangeCard extends Pick<OrderChange, "id" | "kind" | "status" | "orderId"> {
  sentence: string;
  /** On the shop's clock, as in the sentence. */
  from: string | null;
  to: string | null;
  /** The refund that confirming will request. */
  refund: string | null;
  /** Null once it can no longer be restored. */
  restorableUntil: string | null;
}

export async function changeCard(
  tx: Tx,
  change: OrderChange & { order: Parameters<typeof toOrder>[0] },
  now: Date,
  reader: Reader,
): Promise<ChangeCard> {
  const say = sayTo(reader);
  const { id, kind, status, orderId, refundMinor, restorableUntil, fromStartsAt } = change;
  const restorable = restorableUntil && (await canRestore(tx, change, toOrder(change.order), now));
  return {
    id,
    kind,
    status,
    orderId,
    sentence: say(changeSaid(change)),
    from: change.fromStartsAt && say(verbatim(timeSaid(change.fromStartsAt))),
    to: change.toStartsAt && say(verbatim(timeSaid(change.toStartsAt))),
    refund: refundMinor ? moneyFor(reader, refundMinor, change.order.currency) : null,
    restorableUntil: restorable
      ? new Date(Math.min(+restorableUntil, +(fromStartsAt ?? Infinity))).toISOString()
      : null,
  };
}
