import type { Refund, Return, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Order } from "@/lib/domain/order";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { type Tally, type Units, unitsIn } from "@/lib/domain/returns";
import { toOrder } from "@/lib/orders/stored-order";
import { isAllBack, tallyOf } from "./goods";

export const RETURN_STATUSES = [
  "awaiting",
  "partly_received",
  "received",
  "lapsed",
  "closed",
] as const;

/** A return, with all that follows from its refunds. Nothing of this is stored twice. */
export interface Parcel {
  row: Return;
  order: Order;
  /** Oldest first. A failed payout that was replaced is left out: its successor has its goods. */
  refunds: Refund[];
  /** Some refund of it has yet to be decided, or paid by hand. */
  isOpen: boolean;
  /** The shop's own record has the whole order as returned. */
  isAllBack: boolean;
  tallies: Tally[];
  /** What the customer still has to send. */
  awaited: Units[];
  status: (typeof RETURN_STATUSES)[number];
}

/** Its units are still the shop's to receive, even if it was decided before they came. */
export function expectsGoods({ status, settledAs }: Refund): boolean {
  return LIVE_STATUSES.includes(status) || status === "failed" || settledAs !== null;
}

function needsStaff({ status, provider }: Refund): boolean {
  return ["pending", "failed"].includes(status) || (status === "approved" && provider === "manual");
}

function toParcel(row: Return, all: Refund[], order: Order, allBack: boolean): Parcel {
  const refunds = all.filter(({ id }) => !all.some(({ replacesId }) => replacesId === id));
  const tallies = tallyOf(...refunds);
  const isOpen = refunds.some((refund) => needsStaff(refund) && !refund.replacedAt);
  const awaited = allBack ? [] : unitsIn(tallyOf(...refunds.filter(expectsGoods)), "missingMilli");
  const hasSome = tallies.some(({ milli, missingMilli }) => missingMilli < milli);
  const isWhole = allBack || tallies.every(({ missingMilli }) => missingMilli === 0);
  const ended = refunds.some(({ lapsed }) => lapsed) ? "lapsed" : "closed";
  const begun = hasSome ? "partly_received" : "awaiting";
  const status = isWhole ? "received" : isOpen && awaited.length > 0 ? begun : ended;
  return { row, order, refunds, isOpen, isAllBack: allBack, tallies, awaited, status };
}

export async function parcelsOf(
  tx: Tx,
  { shop }: Pick<Settings, "shop">,
  rows: Return[],
  now: Date,
): Promise<Parcel[]> {
  if (rows.length === 0) return [];
  const refunds = await tx.refund.findMany({
    where: { returnId: { in: rows.map(({ id }) => id) } },
    orderBy: { id: "asc" },
  });
  const stored = await tx.order.findMany({ where: { id: { in: rows.map((row) => row.orderId) } } });
  const orders = new Map(stored.map((row) => [row.id, toOrder(row)]));
  return rows.map((row) => {
    const order = orders.get(row.orderId) as Order;
    const own = refunds.filter(({ returnId }) => returnId === row.id);
    return toParcel(row, own, order, isAllBack(order, now, shop.time_zone));
  });
}

export async function parcelOf(
  desk: Pick<Desk, "clock">,
  tx: Tx,
  settings: Pick<Settings, "shop">,
  returnId: string,
): Promise<Parcel> {
  const row = await tx.return.findUniqueOrThrow({ where: { id: returnId } });
  return (await parcelsOf(tx, settings, [row], desk.clock.now()))[0] as Parcel;
}

export function isUnderWay({ status }: Parcel): boolean {
  return status === "awaiting" || status === "partly_received";
}
