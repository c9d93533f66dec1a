import type { OutsideRefund, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { max, sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { type PayingProvider, PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import type { Payment, ProviderRefund } from "@/lib/providers/payouts";
import { isFormerCredit } from "@/lib/providers/payouts";
import { reviseOrder } from "../revise-order";

type Counterpart = Pick<Refund, "id" | "status" | "amountMinor" | "providerReference"> &
  Partial<Pick<Refund, "settledAs">>;

/**
 * Whether the provider's refund is the payout of this one. Its metadata decides only until the desk
 * has stored a reference.
 */
function isPayoutOf(refund: Counterpart, theirs: ProviderRefund): boolean {
  if (refund.providerReference) return refund.providerReference === theirs.id;
  if (!refund.settledAs && isFormerCredit(theirs)) return false;
  const isCounted = LIVE_STATUSES.includes(refund.status) || refund.settledAs === "store_credit";
  return refund.id === theirs.refundId && isCounted;
}

/**
 * Pairs the provider's refunds with the desk's. One that has no entry was made outside the desk.
 */
export async function deskRefundsOf(
  tx: Tx,
  listed: ProviderRefund[],
): Promise<Map<string, Counterpart>> {
  if (listed.length === 0) return new Map();
  const named = JSON.stringify(listed.flatMap(({ refundId }) => refundId ?? []));
  const references = JSON.stringify(listed.map(({ id }) => id));
  // A reference that staff typed for a payment by hand proves nothing.
  const refunds = await tx.$queryRaw<Counterpart[]>`
    SELECT id, status, "amountMinor", "providerReference", "settledAs" FROM "Refund"
    WHERE (id = ANY(ARRAY(SELECT jsonb_array_elements_text(${named}::jsonb)))
      AND (provider <> 'manual' OR "settledAs" IS NOT NULL))
      OR ("providerReference" = ANY(ARRAY(SELECT jsonb_array_elements_text(${references}::jsonb)))
        AND provider <> 'manual')`;
  const pairs = refunds.flatMap((refund) => {
    const theirs = payoutAmong(listed, refund);
    return theirs ? [[theirs.id, refund] as const] : [];
  });
  return new Map(pairs);
}

/** Of several that name the refund, one that moved money comes before one that failed. */
export function payoutAmong(
  listed: ProviderRefund[],
  refund: Counterpart,
): ProviderRefund | undefined {
  const own = listed.filter((theirs) => isPayoutOf(refund, theirs));
  return own.findLast(({ status }) => status !== "failed") ?? own[0];
}

type PaidOrder = Pick<Order, "id" | "currency" | "paidMinor"> & { paymentReference: string };

export async function ordersOfPayments(
  tx: Tx,
  provider: PayingProvider,
  references: string[],
): Promise<PaidOrder[]> {
  if (references.length === 0) return [];
  // The literal lets the planner use the partial index.
  return tx.$queryRaw<PaidOrder[]>`
    SELECT id, "paymentReference", currency, "paidMinor" FROM "Order"
    WHERE provider <> 'manual' AND provider = ${provider}::"PaymentProvider"
      AND "paymentReference" = ANY(ARRAY(SELECT jsonb_array_elements_text(${JSON.stringify(references)}::jsonb)))
    ORDER BY id`;
}

async function remember(desk: Desk, tx: Tx, order: Order, theirs: ProviderRefund): Promise<void> {
  const { id, refundId, amountMinor } = theirs;
  await tx.outsideRefund.createMany({
    data: [{ id, orderId: order.id, amountMinor, seenAt: desk.clock.now() }],
    skipDuplicates: true,
  });
  if (!refundId) return;
  // Staff who record their payment by hand in the shop may well name it.
  const byHand = { id: refundId, orderId: order.id, provider: "manual", amountMinor } as const;
  if (await tx.refund.count({ where: { ...byHand, status: { in: ["approved", "paid"] } } })) return;
  const label = order.provider === "manual" ? "The shop" : PROVIDER_LABELS[order.provider];
  await raiseAlert(desk, tx, {
    key: `stray_payout:${id}`,
    kind: "stray_payout",
    text: `${label}'s refund ${id} of ${displayMinor(amountMinor, order.currency)} on order ${order.id} names a payout that this desk does not count, as can happen after a restore. It is counted as made outside. Check that the same items are not refunded again.`,
    href: `/orders/${encodeURIComponent(order.id)}`,
  });
}

const UNLISTED = "unlisted";

function providerRows(tx: Tx, orderId: string): Promise<OutsideRefund[]> {
  return tx.$queryRaw<OutsideRefund[]>`
    SELECT * FROM "OutsideRefund" WHERE "orderId" = ${orderId} AND source = 'provider'`;
}

function total(rows: OutsideRefund[]): bigint {
  return sum(rows.map(({ amountMinor }) => amountMinor));
}

/** One row holds what the payment shows as refunded beyond its list. A stale read never lowers it. */
async function keepUnlisted(
  desk: Desk,
  tx: Tx,
  orderId: string,
  { totalMinor, knownMinor }: { totalMinor: bigint; knownMinor: bigint },
): Promise<void> {
  const listed = (await providerRows(tx, orderId)).filter(({ id }) => id !== UNLISTED);
  const amountMinor = max(totalMinor, knownMinor) - total(listed);
  const row = { id: UNLISTED, orderId };
  if (amountMinor <= 0n) await tx.outsideRefund.deleteMany({ where: row });
  else
    await tx.outsideRefund.upsert({
      where: { id_orderId: row },
      create: { ...row, amountMinor, seenAt: desk.clock.now() },
      update: { amountMinor },
    });
}

/**
 * Keeps a row for each refund that the provider made without the desk. True if the order or its
 * refunds may have changed. The caller holds the order's lock.
 */
export async function recordOutsideRefunds(
  desk: Desk,
  tx: Tx,
  before: Order,
  payment: Payment,
): Promise<boolean> {
  if (payment.currency !== before.currency) return false;
  const live = payment.refunds.filter(({ status }) => status !== "failed");
  const own = await deskRefundsOf(tx, live);
  const known = await providerRows(tx, before.id);
  const isAllOurs = live.every(({ id, amountMinor }) => own.get(id)?.amountMinor === amountMinor);
  if (isAllOurs && payment.unlistedMinor === 0n && known.length === 0) return false;
  for (const theirs of live.filter(({ id }) => !own.has(id)))
    await remember(desk, tx, before, theirs);
  const beyondDesk = live.map(({ id, amountMinor }) =>
    max(0n, amountMinor - (own.get(id)?.amountMinor ?? 0n)),
  );
  const failed = payment.refunds.filter(({ status }) => status === "failed").map(({ id }) => id);
  await tx.outsideRefund.deleteMany({ where: { orderId: before.id, id: { in: failed } } });
  await keepUnlisted(desk, tx, before.id, {
    totalMinor: sum(beyondDesk) + payment.unlistedMinor,
    knownMinor: total(known.filter(({ id }) => !failed.includes(id))),
  });
  await reviseOrder(desk, tx, before, { sent: [...own.values()].map(({ id }) => id) });
  return true;
}
