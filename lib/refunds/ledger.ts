import type { LedgerEntry, Refund, Tx } from "@/lib/db/types";
import { insertRow } from "@/lib/db/write-row";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { taxInRefund } from "@/lib/domain/claims";
import { DAY_MS, later } from "@/lib/domain/clock";
import { dayIn } from "@/lib/domain/days";
import type { Order } from "@/lib/domain/order";
import { lockOrder } from "@/lib/orders/stored-order";
import { claimsOf } from "./stored-claims";

/** No two time zones are further apart. */
const WIDEST_GAP_MS = 2 * DAY_MS;

/**
 * The shop's day. A shop that has just moved its time zone west may find itself in a month that it
 * had already closed; its entries then go to the first day of the next.
 */
async function bookingDay(tx: Tx, at: Date): Promise<string> {
  const versions = await tx.$queryRaw<{ zone: string | null; endedAt: Date | null }[]>`
    SELECT overrides #>> '{shop,time_zone}' AS zone,
      lead("createdAt") OVER (ORDER BY version) AS "endedAt"
    FROM "SettingsVersion" WHERE version >= coalesce((SELECT max(version) FROM "SettingsVersion"
      WHERE "createdAt" < ${later(at, -WIDEST_GAP_MS)}), 0)
    ORDER BY version DESC`;
  const [today = "", ...reached] = versions.map(({ zone, endedAt }) =>
    dayIn(endedAt && endedAt < at ? endedAt : at, zone ?? DEFAULT_SETTINGS.shop.time_zone),
  );
  const monthBegun = reached.map((day) => `${day.slice(0, 8)}01`).find((first) => first > today);
  const hasBooks = monthBegun && (await tx.ledgerEntry.findFirst({ select: { seq: true } }));
  return hasBooks ? monthBegun : today;
}

type Booked = Pick<LedgerEntry, "kind" | "amountMinor" | "taxMinor" | "country" | "reason">;

async function payment(tx: Tx, { id, orderId, amountMinor, reason }: Refund): Promise<Booked> {
  const order = (await lockOrder(tx, orderId)) as Order;
  const claims = await claimsOf(tx, id);
  // A second charge bought nothing, so no tax was ever owed on it.
  const taxMinor = reason === "overpayment" ? 0n : taxInRefund(order, claims, amountMinor);
  return { kind: "payment", amountMinor, taxMinor, country: order.country, reason };
}

/** The mirror of the payment as it was booked, whatever the order says by now. */
async function reversal(tx: Tx, refund: Refund): Promise<Booked> {
  const { amountMinor, taxMinor, country, reason } = await tx.ledgerEntry.findFirstOrThrow({
    where: { refundId: refund.id, kind: "payment" },
    orderBy: { seq: "desc" },
  });
  return { kind: "reversal", amountMinor: -amountMinor, taxMinor: -taxMinor, country, reason };
}

/** Books a refund's move into `paid`, or out of it. */
export async function postToLedger(tx: Tx, before: Refund, after: Refund, at: Date): Promise<void> {
  if ((before.status === "paid") === (after.status === "paid")) return;
  const { id: refundId, currency, provider, providerReference: reference } = after;
  const booked = await (after.status === "paid" ? payment : reversal)(tx, after);
  const entry = { at, day: await bookingDay(tx, at), refundId, currency, provider, reference };
  await insertRow(tx, "LedgerEntry", { ...entry, ...booked });
}
