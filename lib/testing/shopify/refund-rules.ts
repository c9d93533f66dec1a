import { parseAmount } from "@/lib/domain/money";
import { WAREHOUSE } from "./nodes";
import {
  type Store,
  type StoreOrder,
  type StoreRefund,
  type StoreTransaction,
  stands,
  totalOf,
} from "./store";

export interface RefundInput {
  orderId: string;
  currency?: string;
  note?: string;
  shipping?: object;
  refundLineItems?: StoreRefund["lines"];
  transactions?: { parentId?: string; gateway: string; kind: string; amount: string }[];
  refundMethods?: { storeCreditRefund: { amount: { amount: string; currencyCode: string } } }[];
}

type Part = Omit<StoreTransaction, "id" | "kind" | "status">;

export function partsOf({ currency }: StoreOrder, input: RefundInput): Part[] {
  const minor = (amount: string): number => Number(parseAmount(amount, currency) ?? 0);
  return [
    ...(input.transactions ?? []).map(({ parentId, gateway, amount }) => ({
      parentId,
      gateway,
      amount: minor(amount),
    })),
    ...(input.refundMethods ?? []).map(({ storeCreditRefund }) => ({
      gateway: "shopify_store_credit",
      amount: minor(storeCreditRefund.amount.amount),
    })),
  ];
}

/** The first thing that Shopify would object to, if anything. */
export function objection(store: Store, order: StoreOrder, input: RefundInput): string | null {
  const parts = partsOf(order, input);
  const lines = input.refundLineItems ?? [];
  if (parts.length === 0) return "A refund must move money.";
  if ((input.currency ?? "GBP") !== order.currency)
    return "Currency must be the presentment currency.";
  if (parts.some(({ amount }) => amount <= 0)) return "Amount must be greater than 0.";
  if (input.transactions?.some(({ kind }) => kind !== "REFUND")) return "Kind must be REFUND.";
  if (input.refundMethods?.length && !order.hasAccount) return "Store credit needs a customer.";
  for (const { parentId, gateway, amount } of parts.slice(0, input.transactions?.length ?? 0)) {
    const sale = order.sales.find(({ id }) => id === parentId);
    if (sale?.gateway !== gateway) return "The parent transaction is not one of this gateway's.";
    if (amount > store.leftOn(order, sale)) return "Amount is more than the net payment.";
  }
  const out = order.refunds.flatMap(({ transactions }) => transactions).filter(stands);
  if (totalOf([...out, ...parts]) > totalOf(order.sales))
    return "The order would be over-refunded.";
  for (const { lineItemId, restockType, locationId } of lines) {
    const line = order.lines.find(({ id }) => id === lineItemId);
    const asked = lines.filter((one) => one.lineItemId === lineItemId);
    const units = asked.reduce((total, { quantity }) => total + quantity, 0);
    if (!line || units > store.refundableUnits(order, line))
      return "Quantity cannot be more than the refundable quantity.";
    if ((restockType === "NO_RESTOCK") === (locationId === WAREHOUSE))
      return "A location goes with restocking, and only with it.";
  }
  return null;
}
