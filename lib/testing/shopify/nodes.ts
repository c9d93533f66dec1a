import { GraphQLError } from "graphql";
import { formatAmount } from "@/lib/domain/money";
import {
  type Store,
  type StoreLine,
  type StoreOrder,
  type StoreRefund,
  type StoreTransaction,
  totalOf,
} from "./store";

// The store's records in the shapes of Shopify's schema. A function is a field with arguments.

export const WAREHOUSE = "gid://shopify/Location/1";

const MOST_PER_PAGE = 250;
const MANUAL_GATEWAYS = ["manual", "cash_on_delivery"];

export interface Paging {
  first?: number;
  after?: string | null;
}

export function checkedSize({ first }: Paging): number {
  if (first && first <= MOST_PER_PAGE) return first;
  throw new GraphQLError(`first must be given, and be at most ${MOST_PER_PAGE}`);
}

export function connection<T>(items: T[], toNode: (item: T) => object): (at: Paging) => object {
  return (paging) => {
    const start = Number(paging.after ?? 0);
    const end = start + checkedSize(paging);
    const pageInfo = { hasNextPage: end < items.length, endCursor: String(end) };
    return { nodes: items.slice(start, end).map(toNode), pageInfo };
  };
}

/** A plain list, which `first` cuts short without a sign. */
function list<T>(items: T[], toNode: (item: T) => object): (at: Paging) => object[] {
  return ({ first }) => items.slice(0, first).map(toNode);
}

const iso = (time?: Date | null): string | null =>
  time?.toISOString().replace(".000Z", "Z") ?? null;

/** As Shopify writes amounts: "50.0", also for yen. */
function decimal(minor: number, currency: string): string {
  const amount = String(Number(formatAmount(BigInt(Math.round(minor)), currency)));
  return amount.includes(".") ? amount : `${amount}.0`;
}

function bag({ currency, rate }: StoreOrder, minor: number): object {
  const amount = decimal(minor, currency);
  return {
    presentmentMoney: { amount, currencyCode: currency },
    shopMoney: () => ({ amount: decimal(Number(amount) * rate * 100, "GBP"), currencyCode: "GBP" }),
  };
}

function succeeded(order: StoreOrder, all: StoreTransaction[]): object {
  return bag(order, totalOf(all.filter(({ status }) => status === "SUCCESS")));
}

function charges(order: StoreOrder, { tax, discount }: Partial<StoreLine>): object {
  return {
    taxLines: tax ? [{ priceSet: bag(order, tax) }] : [],
    discountAllocations: discount ? [{ allocatedAmountSet: bag(order, discount) }] : [],
  };
}

function transactionNode(order: StoreOrder, one: StoreTransaction): object {
  return {
    ...one,
    errorCode: one.status === "FAILURE" ? "CARD_DECLINED" : null,
    manualPaymentGateway: MANUAL_GATEWAYS.includes(one.gateway),
    amountSet: bag(order, one.amount),
    parentTransaction: one.parentId ? { id: one.parentId } : null,
  };
}

export function refundNode(store: Store, order: StoreOrder, refund: StoreRefund): object {
  return {
    id: refund.id,
    note: refund.note,
    createdAt: iso(refund.createdAt),
    totalRefundedSet: succeeded(order, refund.transactions),
    order: () => orderNode(store, order),
    transactions: connection(refund.transactions, (one) => transactionNode(order, one)),
    refundLineItems: connection(refund.lines, ({ lineItemId, quantity }) => {
      const line = order.lines.find(({ id }) => id === lineItemId) as StoreLine;
      const part = quantity / line.quantity;
      return {
        quantity,
        lineItem: { id: lineItemId },
        subtotalSet: bag(order, line.price * quantity - (line.discount ?? 0) * part),
        totalTaxSet: bag(order, (line.tax ?? 0) * part),
      };
    }),
  };
}

export function orderNode(store: Store, order: StoreOrder): object {
  const out = order.refunds.flatMap(({ transactions }) => transactions);
  const sent = order.partlySent ? "PARTIALLY_FULFILLED" : "FULFILLED";
  return {
    id: order.id,
    name: order.name,
    email: order.email,
    note: null,
    test: order.test,
    customerLocale: order.locale,
    customer: order.hasAccount
      ? { displayName: "Sample Customer", defaultEmailAddress: null }
      : null,
    createdAt: iso(order.createdAt),
    processedAt: iso(order.createdAt),
    updatedAt: iso(order.updatedAt),
    cancelledAt: iso(order.cancelledAt),
    currencyCode: "GBP",
    presentmentCurrencyCode: order.currency,
    taxesIncluded: order.taxesIncluded,
    displayFulfillmentStatus: order.parcels.length > 0 ? sent : "UNFULFILLED",
    shippingAddress: { countryCodeV2: "GB", zip: "N1 9GU" },
    billingAddress: null,
    totalReceivedSet: succeeded(order, order.sales),
    totalRefundedSet: succeeded(order, out),
    totalShippingPriceSet: bag(order, order.shipping.price),
    disputes: order.disputes.map((status) => ({ status })),
    transactions: list([...order.sales, ...out], (one) => transactionNode(order, one)),
    refunds: list(order.refunds, (refund) => refundNode(store, order, refund)),
    fulfillments: list(order.parcels, (parcel) => ({
      status: parcel.status ?? "SUCCESS",
      displayStatus: parcel.deliveredAt ? "DELIVERED" : "FULFILLED",
      createdAt: iso(parcel.createdAt),
      deliveredAt: iso(parcel.deliveredAt),
      estimatedDeliveryAt: iso(parcel.estimatedDeliveryAt),
      trackingInfo: parcel.trackingInfo ?? [],
      location: { id: WAREHOUSE },
    })),
    shippingLines: connection([order.shipping], (shipping) => charges(order, shipping)),
    lineItems: connection(order.lines, (line) => ({
      id: line.id,
      name: line.name,
      sku: line.sku ?? null,
      quantity: line.quantity,
      refundableQuantity: store.refundableUnits(order, line),
      originalUnitPriceSet: bag(order, line.price),
      ...charges(order, line),
    })),
  };
}
