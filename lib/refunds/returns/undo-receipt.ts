import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { displayMinor } from "@/lib/domain/money";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { type Arrival, settlementWords } from "@/lib/domain/returns";
import { saying } from "@/lib/domain/saying";
import { reviseOrder } from "../revise-order";
import { takeBackApproval } from "../take-back";
import { arrivalsOf } from "./goods";
import { listSaid, returnMailKey, tellOfReturn } from "./instructions";
import { lockParcel } from "./lock-parcel";
import { isUnderWay, type Parcel, parcelOf } from "./parcel";
import { arrivalsInWords, setArrivals } from "./receive";
import { type ReturnJson, returnJson } from "./return-json";
import { waitForGoods } from "./start-return";

export const undoReceiptInput = z.object({ return_id: id, receipt_id: id });

function restsOnReceipt({ amountMinor, currency, status, settledAs }: Refund): Refusal {
  const amount = displayMinor(amountMinor, currency);
  const state = settledAs ? `settled as ${settlementWords(settledAs)}` : status;
  const next = status === "approved" ? " Undo that approval first." : "";
  return refuse(
    "conflict",
    "too_late",
    `This cannot be undone: the refund of ${amount} for these goods is ${state}.${next}`,
  );
}

/** No person saw the case, so nothing but the receipt stands behind the approval. */
async function restsOnlyOnReceipt(tx: Tx, { id, status, provider }: Refund): Promise<boolean> {
  const where = { refundId: id, leftWhy: null, takenBack: false };
  // One that is paid by hand may have been sent already.
  const isUnsent = status === "approved" && provider !== "manual";
  return isUnsent && (await tx.standingDecision.count({ where })) > 0;
}

async function tellUndone(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  parcel: Parcel,
  receiptId: string,
): Promise<void> {
  const key = returnMailKey(parcel.row, receiptId);
  const recalled = await tx.mail.deleteMany({ where: { key, sentAt: null, attempts: 0 } });
  const says = [
    saying("return.receipt_undone", { number: parcel.row.number }),
    ...(isUnderWay(parcel)
      ? [saying("return.still_awaited", { items: listSaid(parcel.awaited) })]
      : []),
  ];
  const occasion = recalled.count > 0 ? null : `${receiptId}:undone`;
  await tellOfReturn(desk, tx, settings, parcel, { occasion, says });
}

/** Takes back one receipt, unless a person's decision or a payment rests on it. */
export function undoReceipt(
  desk: Desk,
  staff: StaffActor,
  { return_id, receipt_id }: z.infer<typeof undoReceiptInput>,
): Promise<Result<ReturnJson>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockParcel(desk, tx, return_id);
    if (!locked.ok) return locked;
    const { parcel, settings } = locked.value;
    const isOfReceipt = ({ receiptId }: Arrival): boolean => receiptId === receipt_id;
    const holders = parcel.refunds.filter((refund) => arrivalsOf(refund).some(isOfReceipt));
    if (holders.length === 0)
      return refuse("conflict", "no_such_receipt", "That receipt is not on record, or was undone.");
    const arrived = holders.flatMap(arrivalsOf).filter(isOfReceipt);
    const receivedAt = new Date(arrived[0]?.at ?? 0);
    const toTakeBack: Refund[] = [];
    for (const refund of holders.filter(({ status }) => status !== "pending"))
      if (await restsOnlyOnReceipt(tx, refund)) toTakeBack.push(refund);
      else if (!refund.decidedAt || refund.decidedAt >= receivedAt) return restsOnReceipt(refund);

    const at = desk.clock.now();
    for (const refund of holders)
      await setArrivals(
        tx,
        refund,
        arrivalsOf(refund).filter((one) => !isOfReceipt(one)),
      );
    const detail = {
      order_id: parcel.row.orderId,
      receipt_id,
      why: arrivalsInWords(parcel, arrived),
    };
    await audit(tx, { at, actor: staff, action: "return.undone", subjectId: return_id, detail });
    for (const { id } of toTakeBack)
      if (await tx.refund.count({ where: { id, status: "approved" } }))
        await takeBackApproval(desk, tx, id, { actor: staff, verb: "undone" });
    await reviseOrder(desk, tx, (await parcelOf(desk, tx, settings, return_id)).order);
    await waitForGoods(tx, holders[0] as Refund, at);
    const after = await parcelOf(desk, tx, settings, return_id);
    await tellUndone(desk, tx, settings, after, receipt_id);
    return ok(returnJson(after));
  });
}
