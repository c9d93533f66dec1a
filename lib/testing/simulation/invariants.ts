import type { LedgerEntry, Refund } from "@/lib/db/types";
import { sum } from "@/lib/domain/decimal";
import type { Order } from "@/lib/domain/order";
import type { StandInRefund } from "@/lib/testing/stripe-account";
import { receivedOn, totalOf } from "./receipts";
import { repaidTwice } from "./repaid-twice";
import { PAID_MINOR } from "./shop";
import { SECOND_APPROVER_ABOVE_MINOR, SUPPORT_LIMIT_MINOR, type World } from "./world";

/** The desk's rows once the history has ended. */
export interface Books {
  refunds: (Refund & { ledger: LedgerEntry[] })[];
  orders: Pick<
    Order,
    "id" | "status" | "paymentReference" | "paidMinor" | "refundedElsewhereMinor"
  >[];
  /** The refunds that have an open case for a failed payout. */
  failuresShown: string[];
  /** The refunds of which staff are asked whether one made outside is the same. */
  questioned: string[];
  monthMoved: boolean;
  /** What is still owed, and the desk would not refund. */
  shortfalls: string[];
}

type Invariant = (world: World, books: Books) => boolean;

const byDesk = (refunds: StandInRefund[]): StandInRefund[] =>
  refunds.filter(({ metadata }) => metadata.refund_id);
const total = (refunds: StandInRefund[]): bigint =>
  sum(refunds.map(({ amount }) => BigInt(amount)));
const distinct = (values: unknown[]): boolean => new Set(values).size === values.length;

const nothingPaidTwice: Invariant = ({ stripe }) =>
  distinct(byDesk(stripe.refunds).map(({ metadata }) => metadata.refund_id));

export function wasApproved({ approvals }: World, refundId: string, amount: number): boolean {
  const given = approvals.get(refundId) ?? [];
  const last = given.at(-1);
  if (!last?.final || amount > last.amountMinor) return false;
  const people = new Set(given.map(({ staff }) => staff.id)).size;
  return (
    (last.staff.role !== "support" || amount <= SUPPORT_LIMIT_MINOR) &&
    (people > 1 || amount <= SECOND_APPROVER_ABOVE_MINOR)
  );
}

const nothingPaidUnapproved: Invariant = (world) =>
  byDesk(world.stripe.refunds).every(({ metadata, amount }) =>
    wasApproved(world, metadata.refund_id ?? "", amount),
  );

const refundsWithinPaid: Invariant = ({ stripe }, { orders }) =>
  orders.every(
    (order) =>
      total(
        byDesk(stripe.liveRefunds()).filter(
          (made) => made.payment_intent === order.paymentReference,
        ),
      ) <= order.paidMinor,
  );

const ledgerEqualsReceipts: Invariant = (world, { refunds }) =>
  refunds.every(({ id, orderId, ledger }) => {
    const received = receivedOn(world, orderId).filter(
      (receipt) => receipt.refundId === id && !world.unmarked.has(receipt),
    );
    return sum(ledger.map(({ amountMinor }) => amountMinor)) === totalOf(received);
  });

const outsideRefundsCounted: Invariant = (world, { orders, questioned, refunds }) =>
  orders.every(({ id, refundedElsewhereMinor }) => {
    const received = receivedOn(world, id);
    if (totalOf(received) > PAID_MINOR) return true;
    const uncountedMinor =
      totalOf(received.filter(({ refundId }) => !refundId)) - refundedElsewhereMinor;
    // A second refund of the amount that staff paid by hand looks just like theirs.
    const lookalikes = received.filter(
      ({ refundId = "", atStripe }) => !atStripe && questioned.includes(refundId),
    );
    // A transfer whose refund was lowered before staff recorded it can be known only as outside.
    const unrecorded = received.filter(({ refundId, amountMinor }) =>
      refunds.some(
        (refund) =>
          refund.id === refundId &&
          refund.maybeSentMinor === amountMinor &&
          refund.amountMinor < amountMinor &&
          refund.status !== "paid",
      ),
    );
    return uncountedMinor >= -totalOf(unrecorded) && uncountedMinor <= totalOf(lookalikes);
  });

const cancellationsAreTrue: Invariant = ({ receipts }) =>
  receipts.every(
    ({ orderId, screens = [], knowable }) =>
      screens[0]?.reason !== "cancelled" ||
      !knowable?.delivered.includes(orderId) ||
      screens.some(({ verdict }) => verdict === "check"),
  );

const newestExportStands: Invariant = ({ shop }, { orders }) =>
  shop.sales.every(
    ({ id, status }) =>
      status !== "delivered" || orders.some((order) => order.id === id && order.status === status),
  );

export const everyApprovalEnds = (
  { approvals }: World,
  { refunds, orders, failuresShown }: Pick<Books, "refunds" | "orders" | "failuresShown">,
): boolean =>
  refunds.every(({ id, status, orderId, provider, reason, replacedAt }) => {
    if (status === "pending" || (status === "approved" && provider === "manual")) return true;
    if (!approvals.get(id)?.at(-1)?.final || status === "paid") return true;
    if (status === "withdrawn")
      return (
        reason === "cancelled" ||
        orders.some((order) => order.id === orderId && order.refundedElsewhereMinor > 0n)
      );
    return status === "failed" && (replacedAt !== null || failuresShown.includes(id));
  });

const INVARIANTS: Record<string, Invariant> = {
  "nothing is paid twice": nothingPaidTwice,
  "nothing is paid unapproved": nothingPaidUnapproved,
  "refunds stay within what was paid": refundsWithinPaid,
  "no item is repaid twice unless a person chose to": (world) => repaidTwice(world).length === 0,
  "no delivered order is repaid as cancelled unseen": cancellationsAreTrue,
  "an old export undoes nothing": newestExportStands,
  "nothing due is lost": (_, { shortfalls }) => shortfalls.length === 0,
  "closed months stand still": (_, { monthMoved }) => !monthMoved,
  "the ledger equals what customers received": ledgerEqualsReceipts,
  "refunds made outside are counted exactly": outsideRefundsCounted,
  "every approved refund ends paid or visibly failed": everyApprovalEnds,
};

export function brokenInvariants(world: World, books: Books): string[] {
  return Object.entries(INVARIANTS).flatMap(([name, holds]) => (holds(world, books) ? [] : [name]));
}
