import type { LedgerEntry, Refund } from "@/lib/db/types";
import { sum } from "@/lib/domain/decimal";
import type { RefundItem } from "@/lib/refunds/refund-json";
import type { StandInRefund } from "@/lib/testing/stripe-account";
import { SECOND_APPROVER_ABOVE_MINOR, SUPPORT_LIMIT_MINOR, type World } from "./world";

/** The desk's rows once the history has ended. */
export interface Books {
  refunds: (Refund & { ledger: LedgerEntry[] })[];
  orders: {
    id: string;
    paymentReference: string | null;
    paidMinor: bigint;
    refundedElsewhereMinor: bigint;
  }[];
  /** The refunds that have an open case for a failed payout. */
  failuresShown: string[];
}

type Invariant = (world: World, books: Books) => boolean;

const byDesk = (refunds: StandInRefund[]): StandInRefund[] =>
  refunds.filter(({ metadata }) => metadata.refund_id);
const total = (refunds: StandInRefund[]): bigint =>
  sum(refunds.map(({ amount }) => BigInt(amount)));
const distinct = (values: unknown[]): boolean => new Set(values).size === values.length;

const nothingPaidTwice: Invariant = ({ stripe }, { refunds }) => {
  const paidLines = byDesk(stripe.liveRefunds()).flatMap(({ metadata }) => {
    const refund = refunds.find(({ id }) => id === metadata.refund_id);
    return ((refund?.items ?? []) as RefundItem[]).map(
      ({ line_id }) => `${refund?.orderId} ${line_id}`,
    );
  });
  return (
    distinct(byDesk(stripe.refunds).map(({ metadata }) => metadata.refund_id)) &&
    distinct(paidLines)
  );
};

const nothingPaidUnapproved: Invariant = ({ stripe, approvals }) =>
  byDesk(stripe.refunds).every(({ metadata, amount }) => {
    const given = approvals.get(metadata.refund_id ?? "") ?? [];
    const last = given.at(-1);
    if (!last?.final || amount > last.amountMinor) return false;
    const people = new Set(given.map(({ staff }) => staff.id)).size;
    return (
      (last.staff.role !== "support" || amount <= SUPPORT_LIMIT_MINOR) &&
      (people > 1 || amount <= SECOND_APPROVER_ABOVE_MINOR)
    );
  });

const refundsWithinPaid: Invariant = ({ stripe }, { orders }) =>
  orders.every(
    (order) =>
      total(
        byDesk(stripe.liveRefunds()).filter(
          (made) => made.payment_intent === order.paymentReference,
        ),
      ) <= order.paidMinor,
  );

const ledgerEqualsStripe: Invariant = ({ stripe }, { refunds }) =>
  refunds.every(({ id, ledger }) => {
    const succeeded = stripe.refunds.filter(
      ({ metadata, status }) => metadata.refund_id === id && status === "succeeded",
    );
    return sum(ledger.map(({ amountMinor }) => amountMinor)) === total(succeeded);
  });

const outsideRefundsCounted: Invariant = ({ stripe }, { orders }) =>
  orders.every((order) => {
    const outside = stripe.refunds.filter(
      ({ metadata, payment_intent }) =>
        !metadata.refund_id && payment_intent === order.paymentReference,
    );
    return order.refundedElsewhereMinor === total(outside);
  });

const everyApprovalEnds: Invariant = ({ approvals }, { refunds, orders, failuresShown }) =>
  refunds.every(({ id, status, orderId }) => {
    if (!approvals.get(id)?.at(-1)?.final || status === "paid") return true;
    if (status === "withdrawn")
      return orders.some((order) => order.id === orderId && order.refundedElsewhereMinor > 0n);
    return status === "failed" && failuresShown.includes(id);
  });

const INVARIANTS: Record<string, Invariant> = {
  "nothing is paid twice": nothingPaidTwice,
  "nothing is paid unapproved": nothingPaidUnapproved,
  "refunds stay within what was paid": refundsWithinPaid,
  "the ledger equals Stripe's record": ledgerEqualsStripe,
  "refunds made outside are counted exactly": outsideRefundsCounted,
  "every approved refund ends paid or visibly failed": everyApprovalEnds,
};

export function brokenInvariants(world: World, books: Books): string[] {
  return Object.entries(INVARIANTS).flatMap(([name, holds]) => (holds(world, books) ? [] : [name]));
}
