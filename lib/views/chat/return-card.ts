import type { Refund, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { type Settlement, unitsIn } from "@/lib/domain/returns";
import { type Saying, saying } from "@/lib/domain/saying";
import { deductionsByRule, sumSaid } from "@/lib/refunds/returns/deductions";
import { endingSaid } from "@/lib/refunds/returns/endings";
import { tallyOf } from "@/lib/refunds/returns/goods";
import {
  hasDestination,
  labelUrl,
  listSaid,
  receivedSaid,
  slipPath,
  termsSaid,
} from "@/lib/refunds/returns/instructions";
import { expectsGoods, isUnderWay, type Parcel, parcelsOf } from "@/lib/refunds/returns/parcel";
import { endingsOnOffer } from "@/lib/support/conversations/own-ending";

/** How to send what is still awaited. */
export interface Sending {
  returnId: string;
  number: string;
  says: Saying[];
  /** Null while staff have yet to say where it goes. */
  to: { address: string | null; labelUrl: string | null; slipPath: string } | null;
  tracking: string | null;
  hasProof: boolean;
  /** Where a photo of the receipt goes. */
  conversationId: string | null;
}

/** What a refund's card says of its goods, its deductions and its other endings. */
export interface ReturnCard {
  /** In place of the word "withdrawn". */
  ending: { as: Settlement | "lapsed"; says: Saying[] } | null;
  says: Saying[];
  sending: Sending | null;
  choice: {
    offered: Settlement[];
    wish: Settlement | null;
    note: string | null;
    agreed: boolean;
  } | null;
}

async function sendingOf(
  tx: Tx,
  settings: Settings,
  parcel: Parcel,
  refund: Refund,
): Promise<Sending | null> {
  const missing = unitsIn(tallyOf(refund), "missingMilli");
  if (!isUnderWay(parcel) || !expectsGoods(refund) || missing.length === 0) return null;
  const { row } = parcel;
  const canSend = row.instructed && hasDestination(settings);
  const steps = canSend
    ? [
        saying("return.send", { items: listSaid(missing) }),
        ...(row.dueDay ? [saying("return.deadline", { day: { day: row.dueDay } })] : []),
      ]
    : [saying("return.staff_will_say")];
  const { address } = settings.returns;
  return {
    returnId: row.id,
    number: row.number,
    says: [...steps, ...(refund.status === "pending" ? await termsSaid(tx, parcel, refund) : [])],
    to: canSend ? { address, labelUrl: labelUrl(settings, row), slipPath: slipPath(row) } : null,
    tracking: row.tracking,
    hasProof: row.proofId !== null,
    conversationId: refund.conversationId,
  };
}

export async function returnCard(
  tx: Tx,
  settings: Settings,
  refund: Refund,
  now: Date,
): Promise<ReturnCard> {
  const { returnId, status, settledAs, wish, wishNote: note } = refund;
  const rows = returnId ? await tx.return.findMany({ where: { id: returnId } }) : [];
  const [parcel] = await parcelsOf(tx, settings, rows, now);
  const sending = parcel ? await sendingOf(tx, settings, parcel, refund) : null;
  const stands = LIVE_STATUSES.includes(status) || settledAs === "store_credit";
  const planned = parcel ? await deductionsByRule(tx, parcel.order, refund) : [];
  const isSumSaid = sending !== null && status === "pending";
  const as = refund.lapsed ? "lapsed" : settledAs;
  const offered = endingsOnOffer(settings, refund);
  return {
    ending: as && { as, says: endingSaid(refund) },
    says: [
      ...(refund.keepsItem && stands ? [saying("return.keep")] : []),
      ...receivedSaid(tallyOf(refund)),
      ...(stands && !isSumSaid ? sumSaid(refund, planned) : []),
    ],
    sending,
    choice: offered.length > 0 ? { offered, wish, note, agreed: refund.consentAt !== null } : null,
  };
}
