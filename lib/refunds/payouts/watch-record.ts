import type { Prisma } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later } from "@/lib/domain/clock";
import { lockOrder } from "@/lib/orders/stored-order";
import {
  type Failure,
  keepsRecord,
  type ProviderRefund,
  type RecordedProvider,
} from "@/lib/providers/payouts";
import { alertOfLateFailure } from "../returns/shop-credit";
import { countSuccess, readBreaker } from "./breaker";
import { recordChargeback } from "./chargebacks";
import { nudge } from "./lease";
import { deskRefundsOf, ordersOfPayments, recordOutsideRefunds } from "./outside-refunds";
import { scanSchedule } from "./pace";
import { STATUS_OF } from "./settle";

/** A refund that succeeded can still fail for about 30 days. */
const WATCHED_MS = 35 * DAY_MS;

/**
 * Reads the record of a payment afresh, for each order that names it, and counts the refunds that
 * were made outside.
 */
export async function syncPayment(
  desk: Desk,
  provider: RecordedProvider,
  references: string[],
): Promise<Failure | null> {
  for (const { id, paymentReference, currency, paidMinor } of await ordersOfPayments(
    desk.db,
    provider.name,
    references,
  )) {
    const found = await provider.findPayment({ reference: paymentReference, currency, paidMinor });
    if (found.kind === "refused" || found.kind === "held") continue;
    if (found.kind !== "answered") return found;
    await desk.db.$transaction(async (tx) => {
      const order = await lockOrder(tx, id);
      if (order?.paymentReference !== paymentReference) return;
      await recordOutsideRefunds(desk, tx, order, found.value);
      await recordChargeback(desk, tx, order, found.value);
    });
  }
  return null;
}

async function syncOutside(
  desk: Desk,
  provider: RecordedProvider,
  outside: ProviderRefund[],
): Promise<Failure | null> {
  if (outside.length === 0) return null;
  const counted = await desk.db.outsideRefund.findMany({
    where: { id: { in: outside.map(({ id }) => id) } },
    select: { id: true },
  });
  // News is one that moved money and is not counted, or one that is counted and has failed.
  const fresh = outside.filter(
    ({ id, status }) => counted.some((row) => row.id === id) === (status === "failed"),
  );
  return fresh.length > 0
    ? syncPayment(
        desk,
        provider,
        fresh.flatMap(({ paymentReferences }) => paymentReferences),
      )
    : null;
}

/** Gives a turn to each of the desk's payouts that these show otherwise. Returns the rest. */
export async function nudgeOwn(desk: Desk, listed: ProviderRefund[]): Promise<ProviderRefund[]> {
  const own = await deskRefundsOf(desk.db, listed);
  for (const { id, status, failedInPart, amountMinor } of listed) {
    const refund = own.get(id);
    if (refund?.settledAs && status === "failed") await alertOfLateFailure(desk, refund.id);
    if (
      refund &&
      ["paying", "unknown", "paid"].includes(refund.status) &&
      (refund.status !== STATUS_OF[status] || (failedInPart && amountMinor < refund.amountMinor))
    )
      await nudge(desk, refund.id);
  }
  return listed.filter(({ id }) => !own.has(id));
}

/**
 * Acts on whatever in these refunds is news to the desk. It changes no refund's status itself: that
 * takes a turn, and a fresh look.
 */
export async function noticeRefunds(
  desk: Desk,
  provider: RecordedProvider,
  listed: ProviderRefund[],
): Promise<Failure | null> {
  return syncOutside(desk, provider, await nudgeOwn(desk, listed));
}

/** Answers only the one process that gets this poll. */
async function claimScan(
  desk: Desk,
  provider: RecordedProvider,
): Promise<{ scanCursor: string | null } | undefined> {
  const { dueAt, scannedAt } = await scanSchedule(desk, provider);
  const now = desk.clock.now();
  if (now < dueAt) return;
  const [state] = await desk.db.$queryRaw<{ scanCursor: string | null }[]>`
    INSERT INTO "ProviderState" AS s (provider, "scannedAt") VALUES (${provider.name}::"PaymentProvider", ${now})
    ON CONFLICT (provider) DO UPDATE SET "scannedAt" = ${now}
    WHERE s."scannedAt" IS NOT DISTINCT FROM ${scannedAt}::timestamp
    RETURNING "scanCursor"`;
  return state;
}

/**
 * What makes webhooks optional. Each poll reads a provider's newest page of refunds, and one older page
 * in rotation, so late failures and refunds made outside are found with two calls a poll, whatever
 * the volume.
 */
export async function scanRecord(desk: Desk): Promise<void> {
  await Promise.all(
    Object.values(desk.payouts)
      .filter(keepsRecord)
      .map((each) => scanProvider(desk, each)),
  );
}

/** A shop's first sync reads every order anyway, and needs all the calls that the shop allows. */
async function isInFirstSync({ db, shop }: Desk, provider: RecordedProvider): Promise<boolean> {
  if (shop?.payouts !== provider) return false;
  const where = { address: shop.address, caughtUpAt: { not: null } };
  return !(await db.shopSync.findFirst({ where }));
}

async function scanProvider(desk: Desk, provider: RecordedProvider): Promise<void> {
  const scan = await claimScan(desk, provider);
  if (!scan || (await isInFirstSync(desk, provider))) return;
  const breaker = await readBreaker(desk.db, provider.name);
  const from = later(desk.clock.now(), -WATCHED_MS);
  const newest = await provider.listRefunds({ from });
  if (newest.kind !== "answered") return;
  await noticeRefunds(desk, provider, newest.value.refunds);
  // Reading proves nothing about paying, so it closes the breaker only when no payout is left to
  // try.
  const unfinished = {
    provider: provider.name,
    status: { in: ["approved", "paying", "unknown"] },
  } satisfies Prisma.RefundWhereInput;
  if (breaker.failures > 0 && !(await desk.db.refund.findFirst({ where: unfinished })))
    await countSuccess(desk, breaker);

  const cursor = scan.scanCursor ?? newest.value.nextCursor;
  if (!cursor) return;
  const older = await provider.listRefunds({ from, cursor });
  if (older.kind !== "answered" && older.kind !== "refused") return;
  if (older.kind === "answered") await noticeRefunds(desk, provider, older.value.refunds);
  const scanCursor = older.kind === "answered" ? older.value.nextCursor : null;
  await desk.db.providerState.update({ where: { provider: provider.name }, data: { scanCursor } });
}
