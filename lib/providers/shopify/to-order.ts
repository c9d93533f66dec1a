import { divideRounded, sum } from "@/lib/domain/decimal";
import { locale } from "@/lib/domain/input/fields";
import { formatAmount } from "@/lib/domain/money";
import type { Known } from "@/lib/domain/order";
import { clip, storable } from "@/lib/domain/words";
import type { ReadableOrder, ShopOrder } from "../shop";
import { CallFailed } from "./failures";
import { type Charges, type LineNode, minorOf, numberOf, type OrderNode } from "./objects";
import { hasFailed, paidIn, paymentsOut, refundIdIn, toPayment } from "./payments";

const NEVER_SENT = ["CANCELLED", "ERROR", "FAILURE"];
const ARRIVED = ["DELIVERED", "PICKED_UP"];
const MOST_PARCELS = 50;

const TEST_ORDER = "This is a test order in Shopify, so no real money was paid";

interface Costs {
  taxMinor: bigint;
  discountMinor: bigint;
}

interface Line extends Costs {
  node: LineNode;
  quantity: number;
}

/** One odd field must not keep an order out. */
function tidy(text: string | null | undefined, most: number): string | null {
  return clip(storable(text ?? "").trim(), most) || null;
}

function chargesOf(all: Charges[], currency: string): Costs {
  const total = (amounts: string[]): bigint => sum(amounts.map((one) => minorOf(one, currency)));
  const discounts = all.flatMap(({ discountAllocations }) => discountAllocations);
  return {
    taxMinor: total(all.flatMap(({ taxLines }) => taxLines.map(({ priceSet }) => priceSet))),
    discountMinor: total(discounts.map(({ allocatedAmountSet }) => allocatedAmountSet)),
  };
}

function latest(times: (Date | null | undefined)[]): string | null {
  if (times.length === 0 || times.some((time) => !time)) return null;
  return new Date(Math.max(...times.map(Number))).toISOString();
}

/** An order has arrived only once every parcel of all of it has. Fulfilled only means sent. */
function progressOf(order: OrderNode): object {
  const parcels = order.fulfillments.filter(({ status }) => !NEVER_SENT.includes(status));
  const hasArrived =
    order.displayFulfillmentStatus !== "PARTIALLY_FULFILLED" &&
    parcels.every((one) => one.deliveredAt || ARRIVED.includes(one.displayStatus ?? ""));
  const unsent =
    order.displayFulfillmentStatus === "FULFILLMENT_NOT_REQUIRED" ? "delivered" : "placed";
  const sent = hasArrived ? "delivered" : "shipped";
  const uncancelled = parcels.length > 0 ? sent : unsent;
  return {
    status: order.cancelledAt ? "cancelled" : uncancelled,
    placed_at: (order.processedAt ?? order.createdAt).toISOString(),
    shipped_at: latest(parcels.map(({ createdAt }) => createdAt)),
    promised_at: latest(parcels.map(({ estimatedDeliveryAt }) => estimatedDeliveryAt)),
    delivered_at: hasArrived ? latest(parcels.map(({ deliveredAt }) => deliveredAt)) : null,
    tracking: parcels
      .flatMap(({ trackingInfo }) => trackingInfo)
      .slice(0, MOST_PARCELS)
      .map(({ company, number, url }) => ({
        carrier: tidy(company, 100),
        number: tidy(number, 100),
        url: url && /^https?:\/\/\S{1,1990}$/.test(url) && URL.canParse(url) ? url : null,
      })),
  };
}

/** Units that Shopify no longer counts, although no refund with money names them. */
function removedUnits(order: OrderNode, line: LineNode): number {
  const refunded = order.refunds
    .filter((refund) => paymentsOut(refund).length > 0 || refundIdIn(refund))
    .flatMap(({ refundLineItems }) => refundLineItems.nodes)
    .filter(({ lineItem }) => lineItem.id === line.id)
    .reduce((units, { quantity }) => units + quantity, 0);
  return Math.max(0, line.quantity - line.refundableQuantity - refunded);
}

function lineOf(node: LineNode, quantity: number, currency: string): Line {
  const { taxMinor, discountMinor } = chargesOf([node], currency);
  const part = (minor: bigint): bigint =>
    divideRounded(minor * BigInt(quantity), BigInt(node.quantity));
  return { node, quantity, taxMinor: part(taxMinor), discountMinor: part(discountMinor) };
}

/**
 * A line's figures include units that an edit removed. They are left out if the customer never paid
 * for them. Otherwise a person has to say whether they are still owed.
 */
function linesOf(order: OrderNode, paidForGoodsMinor: bigint): { lines: Line[]; doubt?: string } {
  const currency = order.presentmentCurrencyCode;
  const nodes = order.lineItems.nodes.filter(({ quantity }) => quantity > 0);
  const lines = nodes.map((node) => lineOf(node, node.quantity, currency));
  const removed = nodes.filter((node) => removedUnits(order, node) > 0);
  if (removed.length === 0) return { lines };
  const kept = nodes
    .map((node) => lineOf(node, node.quantity - removedUnits(order, node), currency))
    .filter(({ quantity }) => quantity > 0);
  const costs = kept.map(
    ({ node, quantity, taxMinor, discountMinor }) =>
      minorOf(node.originalUnitPriceSet, currency) * BigInt(quantity) -
      discountMinor +
      (order.taxesIncluded ? 0n : taxMinor),
  );
  if (kept.length > 0 && sum(costs) === paidForGoodsMinor) return { lines: kept };
  if (order.cancelledAt) return { lines };
  const names = tidy(removed.map(({ name }) => name).join(", "), 300);
  return { lines, doubt: `Taken off the order in Shopify with no refund of their own: ${names}` };
}

function refundedByLine(order: OrderNode): Map<string, bigint> {
  const currency = order.presentmentCurrencyCode;
  const byLine = new Map<string, bigint>();
  const outside = order.refunds.filter(
    (refund) => !refundIdIn(refund) && !paymentsOut(refund).every(hasFailed),
  );
  for (const item of outside.flatMap(({ refundLineItems }) => refundLineItems.nodes)) {
    const id = numberOf(item.lineItem.id);
    const taxMinor = order.taxesIncluded ? 0n : minorOf(item.totalTaxSet, currency);
    byLine.set(id, (byLine.get(id) ?? 0n) + minorOf(item.subtotalSet, currency) + taxMinor);
  }
  return byLine;
}

function read(order: OrderNode): Omit<ReadableOrder, "reference" | "name" | "updatedAt"> {
  const currency = order.presentmentCurrencyCode;
  const email = order.email || order.customer?.defaultEmailAddress?.emailAddress;
  if (!email) throw new CallFailed("refused", "It has no email address.");
  const amount = (minor: bigint): string => formatAmount(minor, currency);
  const { presentmentMoney, shopMoney } = order.totalReceivedSet;
  const payment = toPayment({ ...order, totalReceivedSet: presentmentMoney.amount });
  const shipping = chargesOf(order.shippingLines.nodes, currency);
  const shippingMinor = minorOf(order.totalShippingPriceSet, currency);
  const paidForShippingMinor =
    shippingMinor - shipping.discountMinor + (order.taxesIncluded ? 0n : shipping.taxMinor);
  const { lines, doubt } = linesOf(order, payment.receivedMinor - paidForShippingMinor);
  const doubts: Known["doubts"] = [
    ...(doubt ? [{ about: "items", text: doubt } as const] : []),
    ...(order.test ? [{ about: "money", text: TEST_ORDER } as const] : []),
  ];
  const address = order.shippingAddress ?? order.billingAddress;
  const facts = {
    id: order.name,
    customer: {
      email,
      name: tidy(order.customer?.displayName, 200),
      locale: locale.safeParse(order.customerLocale).data,
    },
    currency,
    ...progressOf(order),
    lines: lines.map(({ node, quantity, taxMinor, discountMinor }) => ({
      id: numberOf(node.id),
      name: tidy(node.name, 500) ?? "Item",
      sku: tidy(node.sku, 100),
      quantity,
      unit_price: node.originalUnitPriceSet,
      tax: amount(taxMinor),
      discount: amount(discountMinor),
    })),
    shipping: amount(shippingMinor),
    shipping_tax: amount(shipping.taxMinor),
    shipping_discount: amount(shipping.discountMinor),
    tax_included: order.taxesIncluded,
    paid: amount(payment.receivedMinor),
    notes: tidy(order.note, 100_000),
    updated_at: order.updatedAt.toISOString(),
    country: address?.countryCodeV2,
    postcode: tidy(address?.zip, 100),
    disputed: payment.disputed,
    doubts,
  };
  return {
    facts,
    payment,
    isPaidByHand: order.transactions.some((one) => paidIn(one) && one.manualPaymentGateway),
    refundedMinor: refundedByLine(order),
    shopPaid: { amount: shopMoney.amount, currency: order.currencyCode },
  };
}

export function toShopOrder(order: OrderNode): ShopOrder {
  const listed = { reference: order.id, name: storable(order.name), updatedAt: order.updatedAt };
  try {
    return { ...listed, ...read(order) };
  } catch (error) {
    if (error instanceof CallFailed) return { ...listed, unreadable: error.message };
    throw error;
  }
}
