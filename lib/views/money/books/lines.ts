import type { PaymentProvider, Prisma, Refund, Tx } from "@/lib/db/types";
import { sum } from "@/lib/domain/decimal";
import type { RefundStatus } from "@/lib/domain/refund-status";
import type { ProviderRefund } from "@/lib/providers/payouts";
import {
  deskRefundsOf,
  ordersOfPayments,
  payoutAmong,
} from "@/lib/refunds/payouts/outside-refunds";
import { STATUS_OF } from "@/lib/refunds/payouts/settle";
import type { Period } from "./period";
import type { ProviderRecord } from "./provider-record";

const DIFFERENCES = [
  "made_outside",
  "missing_at_provider",
  "another_amount",
  "another_status",
] as const;

export type Match =
  | (typeof DIFFERENCES)[number]
  | "matched"
  | "not_at_provider_yet"
  | "never_paid"
  | "not_checked"
  | "by_hand"
  | "demo";

type DeskSide = Pick<
  Refund,
  | "id"
  | "orderId"
  | "status"
  | "amountMinor"
  | "currency"
  | "provider"
  | "providerReference"
  | "paidAt"
>;

/** What happened to a refund within the period. */
export interface Movements {
  approvedMinor: bigint;
  paidMinor: bigint;
  failedMinor: bigint;
}

/** A refund of the desk's, one of a provider's, or the two together. */
export interface Line {
  at: Date | null;
  provider: PaymentProvider;
  orderId: string | null;
  currency: string;
  ours: (DeskSide & Movements & { approver: string }) | null;
  theirs: ProviderRefund | null;
  match: Match;
}

const BATCH_SIZE = 200;
const APPROVED: RefundStatus[] = ["approved", "paying", "unknown", "paid", "failed"];

export function isDifference({ match }: Line): boolean {
  return DIFFERENCES.some((difference) => difference === match);
}

function matchOf(ours: DeskSide, theirs: ProviderRefund | null | undefined): Match {
  if (ours.provider === "manual") return "by_hand";
  if (ours.provider === "demo") return "demo";
  if (theirs === undefined) return "not_checked";
  if (theirs === null) {
    if (ours.providerReference || ours.status === "paid") return "missing_at_provider";
    return ours.status === "failed" ? "never_paid" : "not_at_provider_yet";
  }
  if (
    theirs.amountMinor !== ours.amountMinor ||
    (theirs.currency ?? ours.currency) !== ours.currency
  )
    return "another_amount";
  return STATUS_OF[theirs.status] === ours.status ? "matched" : "another_status";
}

async function counterpart(
  ours: DeskSide,
  records: ProviderRecord[],
): Promise<ProviderRefund | null | undefined> {
  const record = records.find(({ name }) => name === ours.provider);
  if (!record || record.unread) return undefined;
  return ours.providerReference
    ? record.find(ours.providerReference)
    : (payoutAmong(record.refunds, ours) ?? null);
}

/** Those approved in the period, newest first; then others that were paid or failed in it. */
async function* refundsOf(
  tx: Tx,
  { start, end, firstDay, lastDay, currency }: Period,
  provider?: PaymentProvider,
): AsyncGenerator<DeskSide & Movements & Pick<Refund, "decidedAt" | "decidedById">> {
  const inPeriod = { gte: start, lt: end };
  const booked = { day: { gte: firstDay, lte: lastDay } };
  const approvedHere = { decidedAt: inPeriod, createdAt: { lt: end } };
  const endedHere = {
    NOT: approvedHere,
    OR: [{ failedAt: inPeriod }, { ledger: { some: booked } }],
  };
  const isHere = (at: Date | null): boolean => at !== null && at >= start && at < end;
  for (const group of [approvedHere, endedHere]) {
    let rest: Prisma.RefundWhereInput = {};
    for (;;) {
      const batch = await tx.refund.findMany({
        where: {
          provider,
          status: { in: APPROVED },
          currency: currency ?? undefined,
          AND: [group, rest],
        },
        omit: { items: true, facts: true, rule: true, customerWords: true },
        include: { ledger: { where: booked, select: { amountMinor: true } } },
        orderBy: [{ decidedAt: "desc" }, { id: "desc" }],
        take: BATCH_SIZE,
      });
      for (const { ledger, ...refund } of batch) {
        const { id, amountMinor, createdAt } = refund;
        const decidedAt = refund.decidedAt ?? createdAt;
        yield {
          ...refund,
          // One paid by hand in place of a failed payout is younger than its approval.
          approvedMinor: isHere(new Date(Math.max(+decidedAt, +createdAt))) ? amountMinor : 0n,
          paidMinor: sum(ledger.map((entry) => entry.amountMinor)),
          failedMinor: isHere(refund.failedAt) ? amountMinor : 0n,
        };
        rest = { decidedAt: { lte: decidedAt }, NOT: { decidedAt, id: { gte: id } } };
      }
      if (batch.length < BATCH_SIZE) break;
    }
  }
}

/** The period's refunds, each beside the provider's record of it. */
export async function* deskLines(
  tx: Tx,
  period: Period,
  records: ProviderRecord[],
  provider?: PaymentProvider,
): AsyncGenerator<Line> {
  const names = new Map(
    (await tx.staff.findMany({ select: { id: true, name: true } })).map(({ id, name }) => [
      id,
      name,
    ]),
  );
  for await (const refund of refundsOf(tx, period, provider)) {
    const { decidedAt: at, orderId, currency } = refund;
    const theirs = await counterpart(refund, records);
    const ours = { ...refund, approver: names.get(refund.decidedById ?? "") ?? "" };
    yield {
      at,
      provider: refund.provider,
      orderId,
      currency,
      ours,
      theirs: theirs ?? null,
      match: matchOf(refund, theirs),
    };
  }
}

/** Money that left through the provider in the period, with no approval on this desk. */
export async function* outsideLines(
  tx: Tx,
  { start, end, currency }: Period,
  record: ProviderRecord,
): AsyncGenerator<Line> {
  const inPeriod = record.refunds.filter((theirs) => {
    const at = theirs.createdAt ?? start;
    return (
      theirs.status !== "failed" &&
      at >= start &&
      at < end &&
      (!currency || (theirs.currency ?? currency) === currency)
    );
  });
  for (let first = 0; first < inPeriod.length; first += BATCH_SIZE) {
    const batch = inPeriod.slice(first, first + BATCH_SIZE);
    const own = await deskRefundsOf(tx, batch);
    const outside = batch.filter(({ id }) => (own.get(id)?.status ?? "pending") === "pending");
    const orders = await ordersOfPayments(
      tx,
      record.name,
      outside.flatMap(({ paymentReferences }) => paymentReferences),
    );
    for (const theirs of outside) {
      const order = orders.find(({ paymentReference }) =>
        theirs.paymentReferences.includes(paymentReference),
      );
      // XXX is ISO 4217 for "no currency".
      const currency = theirs.currency ?? order?.currency ?? "XXX";
      yield {
        at: theirs.createdAt,
        provider: record.name,
        orderId: order?.id ?? null,
        currency,
        ours: null,
        theirs,
        match: "made_outside",
      };
    }
  }
}
