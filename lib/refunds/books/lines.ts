import type { PaymentProvider, Refund, Tx } from "@/lib/db/types";
import type { RefundStatus } from "@/lib/domain/refund-status";
import type { ProviderRefund } from "@/lib/providers/payouts";
import { deskRefundsOf, ordersOfPayments, payoutAmong } from "../payouts/outside-refunds";
import { STATUS_OF } from "../payouts/settle";
import type { Period } from "./period";
import type { StripeRecord } from "./stripe-record";

const DIFFERENCES = [
  "made_outside",
  "missing_at_stripe",
  "another_amount",
  "another_status",
] as const;

export type Match =
  | (typeof DIFFERENCES)[number]
  | "matched"
  | "not_at_stripe_yet"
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

/** A refund of the desk's, one of Stripe's, or the two together. */
export interface Line {
  at: Date | null;
  orderId: string | null;
  currency: string;
  ours: (DeskSide & { approver: string }) | null;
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
    if (ours.providerReference || ours.status === "paid") return "missing_at_stripe";
    return ours.status === "failed" ? "never_paid" : "not_at_stripe_yet";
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
  record: StripeRecord,
): Promise<ProviderRefund | null | undefined> {
  if (ours.provider !== "stripe" || record.unread) return undefined;
  return ours.providerReference
    ? record.find(ours.providerReference)
    : (payoutAmong(record.refunds, ours) ?? null);
}

/** The refunds approved in the period, newest first, each beside Stripe's record of it. */
export async function* deskLines(
  tx: Tx,
  period: Period,
  record: StripeRecord,
  provider?: PaymentProvider,
): AsyncGenerator<Line> {
  const names = new Map(
    (await tx.staff.findMany({ select: { id: true, name: true } })).map(({ id, name }) => [
      id,
      name,
    ]),
  );
  const where = { provider, status: { in: APPROVED }, currency: period.currency ?? undefined };
  let before = { at: period.end, id: "" };
  for (;;) {
    const batch = await tx.refund.findMany({
      where: {
        ...where,
        decidedAt: { gte: period.start, lte: before.at },
        NOT: { decidedAt: before.at, id: { gte: before.id } },
      },
      omit: { items: true, facts: true, rule: true, customerWords: true },
      orderBy: [{ decidedAt: "desc" }, { id: "desc" }],
      take: BATCH_SIZE,
    });
    for (const refund of batch) {
      const { id, decidedAt: at, orderId, currency } = refund;
      const theirs = await counterpart(refund, record);
      const ours = { ...refund, approver: names.get(refund.decidedById ?? "") ?? "" };
      yield { at, orderId, currency, ours, theirs: theirs ?? null, match: matchOf(refund, theirs) };
      before = { at: at ?? period.start, id };
    }
    if (batch.length < BATCH_SIZE) return;
  }
}

/** Money that left through Stripe in the period, with no approval on this desk. */
export async function* outsideLines(
  tx: Tx,
  { start, end, currency }: Period,
  record: StripeRecord,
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
        orderId: order?.id ?? null,
        currency,
        ours: null,
        theirs,
        match: "made_outside",
      };
    }
  }
}
