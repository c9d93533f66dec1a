import { max, sum } from "@/lib/domain/decimal";
import type { Payment, PayoutRequest, ProviderRefund } from "../payouts";
import {
  minorOf,
  type OrderWithTenders,
  type PaymentNode,
  type RefundNode,
  type RefundsNode,
  type Transaction,
} from "./objects";

export type Form = "money" | "credit";

/** A refund has no metadata, so its note names the desk's. */
export function noteFor({ refundId, key }: PayoutRequest, form: Form): string {
  return `Refund Desk ${refundId}${form === "credit" ? ` (store credit ${key})` : ""}`;
}

export function refundIdIn({ note }: RefundNode): string | null {
  return /\brf_\w{1,40}/.exec(note ?? "")?.[0] ?? null;
}

export const hasFailed = ({ status }: Transaction): boolean =>
  status === "FAILURE" || status === "ERROR";

/** Store credit may have no transaction. The refund's own total, zero until it is made, stands in. */
export function paymentsOut({ id, transactions, totalRefundedSet }: RefundNode): Transaction[] {
  if (transactions.nodes.length === 0 && Number(totalRefundedSet) > 0)
    return [{ id, kind: "REFUND", status: "SUCCESS", amountSet: totalRefundedSet }];
  return transactions.nodes.filter(({ kind }) => kind === "REFUND");
}

function totalOf(transactions: Transaction[], currency: string): bigint {
  return sum(transactions.map(({ amountSet }) => minorOf(amountSet, currency)));
}

/** A Refund proves nothing: its transactions do. Null for one that only restocks or removes. */
export function toProviderRefund(
  order: Pick<RefundsNode, "id" | "presentmentCurrencyCode">,
  refund: RefundNode,
): ProviderRefund | null {
  const { id: reference, presentmentCurrencyCode: currency } = order;
  const all = paymentsOut(refund);
  if (all.length === 0) return null;
  const failed = all.filter(hasFailed);
  const standing = all.filter((one) => !hasFailed(one));
  const waiting = standing.find(({ status }) => status !== "SUCCESS");
  const ended = standing.length > 0 ? "succeeded" : "failed";
  const creditKey = /\(store credit (\S{1,200})\)/.exec(refund.note ?? "")?.[1];
  const failedInPart = !waiting && standing.length > 0 && failed.length > 0;
  return {
    id: refund.id,
    refundId: refundIdIn(refund),
    ...(creditKey && { creditKey }),
    amountMinor: totalOf(waiting || !failedInPart ? all : standing, currency),
    ...(failedInPart && { failedInPart }),
    currency,
    status: waiting ? "pending" : ended,
    reason: (waiting ?? failed[0])?.errorCode?.toLowerCase() ?? null,
    createdAt: refund.createdAt ?? null,
    paymentReferences: [reference],
  };
}

export function refundsOf(order: RefundsNode): ProviderRefund[] {
  return order.refunds.flatMap((refund) => toProviderRefund(order, refund) ?? []);
}

export function toPayment(order: PaymentNode): Payment {
  const currency = order.presentmentCurrencyCode;
  const listedMinor = totalOf(order.refunds.flatMap(paymentsOut), currency);
  return {
    currency,
    receivedMinor: minorOf(order.totalReceivedSet, currency),
    disputed: order.disputes.some(({ status }) => status !== "WON"),
    hold: null,
    refunds: refundsOf(order),
    unlistedMinor: max(0n, minorOf(order.totalRefundedSet, currency) - listedMinor),
  };
}

export function paidIn({ kind, status }: Pick<Transaction, "kind" | "status">): boolean {
  return (kind === "SALE" || kind === "CAPTURE") && status === "SUCCESS";
}

/** One of the ways in which an order was paid. */
export interface Tender {
  id: string;
  gateway: string;
  isManual: boolean;
  leftMinor: bigint;
}

/** In the order in which they were paid. A refund that is still pending has used its part. */
export function tendersOf(order: OrderWithTenders): Tender[] {
  const currency = order.presentmentCurrencyCode;
  const out = [...order.transactions, ...order.refunds.flatMap(paymentsOut)].filter(
    (one) => one.kind === "REFUND" && !hasFailed(one),
  );
  const distinct = [...new Map(out.map((one) => [one.id, one])).values()];
  return order.transactions
    .filter(paidIn)
    .map(({ id, gateway, manualPaymentGateway, amountSet }) => {
      const refunded = distinct.filter(({ parentTransaction }) => parentTransaction?.id === id);
      return {
        id,
        gateway: gateway ?? "",
        isManual: manualPaymentGateway,
        leftMinor: max(0n, minorOf(amountSet, currency) - totalOf(refunded, currency)),
      };
    });
}
