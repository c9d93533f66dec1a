import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import type { Settings } from "@/lib/desk/settings/schema";
import { utcDay } from "@/lib/domain/clock";
import { displayMinor, limitFor } from "@/lib/domain/money";

/** What has gone to a provider since midnight UTC, as money or store credit, and has not failed. */
export async function sentToday(tx: Tx, currency: string, now: Date): Promise<bigint> {
  const midnight = new Date(utcDay(now));
  const { _sum } = await tx.payout.aggregate({
    _sum: { amountMinor: true },
    where: {
      currency,
      frozenAt: { gte: midnight },
      refund: { status: { not: "failed" } },
    },
  });
  // A send that was turned away is uncounted again. One that was answered is not.
  const [credit] = await tx.$queryRaw<{ minor: bigint | null }[]>`
    SELECT sum(r."amountMinor")::bigint AS minor
    FROM "StoreCredit" c JOIN "Refund" r ON r.id = c."refundId"
    WHERE c."firstSentAt" >= ${midnight} AND c."unansweredSends" > 0 AND r.currency = ${currency}`;
  return (_sum.amountMinor ?? 0n) + (credit?.minor ?? 0n);
}

/** Why the refund must wait for room under the cap, or null. The answer holds until `tx` ends. */
export async function overDailyCap(
  desk: Desk,
  tx: Tx,
  { amountMinor, currency }: Refund,
  settings: Settings,
): Promise<string | null> {
  const capMinor = limitFor(settings.payouts.daily_cap, currency);
  if (capMinor === null) return null;
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk daily cap'))`;
  const now = desk.clock.now();
  if ((await sentToday(tx, currency, now)) + amountMinor <= capMinor) return null;
  const cap = displayMinor(capMinor, currency);
  await raiseAlert(desk, tx, {
    key: `payout_cap:${currency}:${capMinor}:${utcDay(now)}`,
    kind: "payout_cap",
    text: `Approved refunds are waiting, because they do not fit under today's payout cap of ${cap}.`,
    href: "/payouts",
  });
  return amountMinor > capMinor
    ? `It is larger than the whole daily cap of ${cap}, so it waits until a manager raises the cap.`
    : `It does not fit under today's cap of ${cap}. The cap starts again at midnight UTC.`;
}
