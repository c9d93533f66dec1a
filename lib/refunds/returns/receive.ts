import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import type { receiptInput } from "@/lib/domain/input/returns";
import { isHourly, toMilli, toQuantity, UNIT_MILLI } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import {
  type Arrival,
  listUnits,
  settlementWords,
  splitArrivals,
  tallyGoods,
  unitsIn,
} from "@/lib/domain/returns";
import { type Saying, saying } from "@/lib/domain/saying";
import { goodsCameBack } from "@/lib/threads/case-news";
import { reviseOrder } from "../revise-order";
import { arrivalsOf, tallyOf } from "./goods";
import { listSaid, receivedSaid, tellOfReturn } from "./instructions";
import { lockParcel } from "./lock-parcel";
import { expectsGoods, type Parcel, parcelOf } from "./parcel";
import { type ReturnJson, returnJson } from "./return-json";
import { notInRefund } from "./split-refund";

type Receipt = z.infer<typeof receiptInput>;

function closed({ row, refunds, status }: Parcel): Refusal {
  const ends = refunds.map(({ settledAs, status }) =>
    settledAs ? settlementWords(settledAs) : status,
  );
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

export function arrivalsInWords({ tallies }: Parcel, arrivals: Arrival[]): string {
  const counted = tallyGoods(unitsIn(tallies, "milli"), arrivals);
  const [good, damaged] = [unitsIn(counted, "goodMilli"), unitsIn(counted, "damagedMilli")];
  return [
    good.length > 0 && listUnits(good),
    damaged.length > 0 && `damaged: ${listUnits(damaged)}`,
  ]
    .filter(Boolean)
    .join("; ");
}

export function setArrivals(tx: Tx, { id }: Refund, arrivals: Arrival[]): Promise<unknown> {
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
    const detail = {
      order_id: orderId,
      receipt_id: receiptId,
      why: arrivalsInWords(parcel, arrived),
    };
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
