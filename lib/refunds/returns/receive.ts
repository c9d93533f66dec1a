import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { id } from "@/lib/domain/input/fields";
import type { receiptInput } from "@/lib/domain/input/returns";
import { displayMinor } from "@/lib/domain/money";
import { isHourly, toMilli, toQuantity, UNIT_MILLI } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { type Arrival, listUnits, splitArrivals, tallyGoods, unitsIn } from "@/lib/domain/returns";
import { type Saying, saying } from "@/lib/domain/saying";
import { goodsCameBack } from "@/lib/threads/case-news";
import { reviseOrder } from "../revise-order";
import { takeBackApproval } from "../take-back";
import { arrivalsOf, tallyOf } from "./goods";
import { listSaid, receivedSaid, returnMailKey, tellOfReturn } from "./instructions";
import { lockParcel } from "./lock-parcel";
import { expectsGoods, isUnderWay, type Parcel, parcelOf } from "./parcel";
import { type ReturnJson, returnJson } from "./return-json";
import { notInRefund } from "./split-refund";
import { waitForGoods } from "./start-return";

type Receipt = z.infer<typeof receiptInput>;

export const undoReceiptInput = z.object({ return_id: id, receipt_id: id });

function closed({ row, refunds, status }: Parcel): Refusal {
  const ends = refunds.map(({ settledAs, status }) => settledAs?.replace("_", " ") ?? status);
  const message =
    status === "lapsed"
      ? `Return ${row.number} has lapsed, so nothing was recorded. To accept the goods, start a new refund on order ${row.orderId}.`
      : `The case of return ${row.number} is closed (${[...new Set(ends)].join(", ")}), so nothing was recorded.`;
  return refuse("conflict", "already_closed", message);
}

function whyNotReceived(parcel: Parcel, { items }: Receipt): Refusal | null {
  const { row, tallies, awaited } = parcel;
  if (!parcel.isOpen) return closed(parcel);
  for (const { line_id, quantity } of items) {
    const line = tallies.find((one) => one.line_id === line_id);
    if (!line) return refuse("invalid", "unknown_line", notInRefund(line_id, tallies));
    if (toMilli(quantity) === 0 || (!isHourly(line) && toMilli(quantity) % UNIT_MILLI !== 0))
      return refuse("invalid", "bad_quantity", `${line.name} comes back in whole units.`);
  }
  if (parcel.isAllBack)
    return refuse(
      "conflict",
      "already_received",
      `The shop's records have all of order ${row.orderId} as returned, so nothing was recorded.`,
    );
  for (const { line_id, name, milli, missingMilli } of tallies) {
    const given = items.filter((one) => one.line_id === line_id);
    const givenMilli = given.reduce((total, one) => total + toMilli(one.quantity), 0);
    const roomMilli = toMilli(awaited.find((one) => one.line_id === line_id)?.quantity ?? 0);
    if (givenMilli <= roomMilli) continue;
    const hasLapsed = tallyOf(...parcel.refunds.filter(({ lapsed }) => lapsed)).some(
      (one) => one.line_id === line_id,
    );
    if (hasLapsed && givenMilli <= missingMilli)
      return refuse(
        "conflict",
        "already_closed",
        `${name} has lapsed from return ${row.number}, so nothing was recorded. To accept it, start a new refund on order ${row.orderId}.`,
      );
    const state = `return ${row.number} is for ${toQuantity(milli)}, with ${toQuantity(milli - missingMilli)} received and ${toQuantity(roomMilli)} still awaited`;
    const message = `That is too many of ${name}: ${state}. Nothing was recorded.`;
    return givenMilli > milli
      ? refuse("invalid", "more_than_sent", message)
      : refuse("conflict", "already_received", message);
  }
  return null;
}

function arrivalSaid(parcel: Parcel, arrived: Arrival[]): Saying[] {
  const tallies = tallyGoods(unitsIn(parcel.tallies, "milli"), arrived);
  return [
    saying("return.arrived", { number: parcel.row.number }),
    ...receivedSaid(tallies),
    ...(parcel.awaited.length > 0
      ? [saying("return.still_awaited", { items: listSaid(parcel.awaited) })]
      : []),
  ];
}

function inWords({ tallies }: Parcel, arrivals: Arrival[]): string {
  const counted = tallyGoods(unitsIn(tallies, "milli"), arrivals);
  const [good, damaged] = [unitsIn(counted, "goodMilli"), unitsIn(counted, "damagedMilli")];
  return [
    good.length > 0 && listUnits(good),
    damaged.length > 0 && `damaged: ${listUnits(damaged)}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function setArrivals(tx: Tx, { id }: Refund, arrivals: Arrival[]): Promise<unknown> {
  return tx.refund.update({ where: { id }, data: { arrivals }, select: { id: true } });
}

/** Adds to what has come back. It approves nothing, and its refunds are judged again. */
export function receiveGoods(
  desk: Desk,
  staff: StaffActor,
  receipt: Receipt,
): Promise<Result<ReturnJson>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockParcel(desk, tx, receipt.return_id);
    if (!locked.ok) return locked;
    const { parcel, settings } = locked.value;
    const refusal = whyNotReceived(parcel, receipt);
    if (refusal) return refusal;
    const at = desk.clock.now();
    const receiptId = newId("rcp");
    const arrived = receipt.items.map(({ line_id: lineId, quantity, condition }) => ({
      ...{ receiptId, lineId, condition },
      milli: toMilli(quantity),
      at: at.toISOString(),
    }));
    // What was decided before its goods came gets them first, or they would earn a second payment.
    const isWaiting = ({ status }: Refund): number => Number(status === "pending");
    const takers = parcel.refunds.filter(expectsGoods);
    let left = arrived;
    for (const refund of takers.toSorted((a, b) => isWaiting(a) - isWaiting(b))) {
      const [own, others] = splitArrivals(left, unitsIn(tallyOf(refund), "missingMilli"));
      if (own.length > 0) await setArrivals(tx, refund, [...arrivalsOf(refund), ...own]);
      left = others;
    }
    const { id: subjectId, orderId } = parcel.row;
    const detail = { order_id: orderId, receipt_id: receiptId, why: inWords(parcel, arrived) };
    await audit(tx, { at, actor: staff, action: "return.received", subjectId, detail });
    await reviseOrder(desk, tx, parcel.order);
    await goodsCameBack(tx, orderId, at);
    const after = await parcelOf(desk, tx, settings, subjectId);
    await tellOfReturn(desk, tx, settings, after, {
      occasion: receiptId,
      says: arrivalSaid(after, arrived),
      sendAt: later(at, settings.approval.undo_seconds * SECOND_MS),
    });
    return ok(returnJson(after));
  });
}

function restsOnReceipt({ amountMinor, currency, status, settledAs }: Refund): Refusal {
  const amount = displayMinor(amountMinor, currency);
  const state = settledAs ? `settled as ${settledAs.replace("_", " ")}` : status;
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
    const detail = { order_id: parcel.row.orderId, receipt_id, why: inWords(parcel, arrived) };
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
