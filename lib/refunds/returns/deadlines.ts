import { audit } from "@/lib/db/audit";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { DESK } from "@/lib/domain/actor";
import { DAY_MS, later } from "@/lib/domain/clock";
import { dayIn } from "@/lib/domain/days";
import { must } from "@/lib/domain/result";
import { type Units, unitsIn } from "@/lib/domain/returns";
import { saying } from "@/lib/domain/saying";
import { goodsCameBack } from "@/lib/threads/case-news";
import { lockRefund } from "../lock-refund";
import { moveRefund } from "../move-refund";
import { reviseOrder } from "../revise-order";
import { tallyOf, unitsBack } from "./goods";
import { instructionsFor, listSaid, tellOfReturn } from "./instructions";
import { lockParcel } from "./lock-parcel";
import { isUnderWay, type Parcel } from "./parcel";
import { planSplit, storeSplit } from "./split-refund";

const BATCH_SIZE = 100;

async function remind(desk: Desk, tx: Tx, settings: Settings, parcel: Parcel): Promise<void> {
  const { id, postedAt, dueDay } = parcel.row;
  await tx.return.update({ where: { id }, data: { remindAt: null } });
  const isTooLate = dayIn(desk.clock.now(), settings.shop.time_zone) > (dueDay ?? "");
  if (!isUnderWay(parcel) || postedAt || isTooLate) return;
  const says = [saying("return.reminder"), ...(await instructionsFor(desk, tx, settings, parcel))];
  await tellOfReturn(desk, tx, settings, parcel, { occasion: "reminder", says });
}

/** Ends a refund for the units that never came, and returns them. Those that did come stay. */
async function lapseMissing(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  refundId: string,
): Promise<Units[]> {
  const { refund, order } = must(await lockRefund(tx, refundId));
  const missing = unitsIn(tallyOf(refund), "missingMilli");
  if (refund.status !== "pending" || missing.length === 0) return [];
  const back = unitsBack(refund);
  let lapsing: Refund | null = refund;
  if (back.length > 0) {
    const split = await planSplit(tx, order, refund, back);
    if (!split.ok) return [];
    [, lapsing] = await storeSplit(desk, tx, split.value, { order, actor: DESK, settings });
  }
  if (!lapsing) return [];
  await moveRefund(desk, tx, lapsing, {
    to: "withdrawn",
    verb: "lapsed",
    actor: DESK,
    settings,
    changes: { lapsed: true, statusDetail: "The goods did not come back in time." },
  });
  await reviseOrder(desk, tx, must(await lockRefund(tx, refundId)).order);
  return missing;
}

/** Why the desk must not end it by itself. */
function whyForStaff({ row }: Parcel, waiting: Refund[]): string | null {
  if (row.postedAt) return "The customer says that it was posted";
  if (waiting.some(({ repayBy }) => repayBy)) return "It is a withdrawal by law";
  return waiting.some(({ firstApproverId }) => firstApproverId) ? "It has a first approval" : null;
}

async function isAttended(tx: Tx, { row }: Parcel): Promise<boolean> {
  const talks = {
    customerId: row.customerId,
    tasks: { some: { kind: "handoff", closedAt: null } },
  } as const;
  const where = { orderId: row.orderId, OR: [{ escalated: true }, talks] };
  return (await tx.case.count({ where })) > 0;
}

async function lapse(desk: Desk, tx: Tx, settings: Settings, parcel: Parcel): Promise<void> {
  const { id, orderId, number } = parcel.row;
  const at = desk.clock.now();
  const waiting = isUnderWay(parcel)
    ? parcel.refunds.filter((one) => one.status === "pending")
    : [];
  // Under a hold, or while the customer waits for an answer, it is looked at again tomorrow.
  const isPutOff = waiting.length > 0 && (await isAttended(tx, parcel));
  await tx.return.update({ where: { id }, data: { lapseAt: isPutOff ? later(at, DAY_MS) : null } });
  if (waiting.length === 0 || isPutOff) return;
  const why = whyForStaff(parcel, waiting);
  const lapsed: Units[] = [];
  if (why) {
    const detail = { order_id: orderId, why };
    await audit(tx, { at, actor: DESK, action: "return.overdue", subjectId: id, detail });
  } else
    for (const refund of waiting)
      lapsed.push(...(await lapseMissing(desk, tx, settings, refund.id)));
  await goodsCameBack(tx, orderId, at);
  if (lapsed.length === 0) return;
  const says = [saying("return.lapsed", { number, items: listSaid(lapsed) })];
  await tellOfReturn(desk, tx, settings, parcel, { occasion: "lapsed", says });
}

/** Reminds each customer once, and lets go of what never came. Safe in several processes at once. */
export async function followReturns(desk: Desk): Promise<void> {
  const now = desk.clock.now();
  for (const [column, act] of [
    ["remindAt", remind],
    ["lapseAt", lapse],
  ] as const) {
    const due = await desk.db.return.findMany({
      where: { [column]: { lte: now } },
      orderBy: { [column]: "asc" },
      take: BATCH_SIZE,
    });
    for (const { id } of due)
      await desk.db.$transaction(async (tx) => {
        const { parcel, settings } = must(await lockParcel(desk, tx, id));
        const dueAt = parcel.row[column];
        if (dueAt && dueAt <= now) await act(desk, tx, settings, parcel);
      });
  }
}
