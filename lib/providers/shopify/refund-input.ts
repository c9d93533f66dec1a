import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import { min, sum } from "@/lib/domain/decimal";
import { displayMinor, formatAmount } from "@/lib/domain/money";
import { UNIT_MILLI } from "@/lib/domain/order";
import type { PayoutLine, PayoutRequest } from "../payouts";
import { CallFailed } from "./failures";
import { minorOf, numberOf, type OrderWithTenders } from "./objects";
import { type Form, noteFor, tendersOf } from "./payments";

function transactionsFor(
  order: OrderWithTenders,
  { amountMinor, currency }: PayoutRequest,
): object[] {
  // Shopify would record a refund through a manual gateway as a success, and pay nobody.
  const tenders = tendersOf(order).filter(({ isManual }) => !isManual);
  const leftMinor = sum(tenders.map((tender) => tender.leftMinor));
  if (leftMinor < amountMinor)
    throw new CallFailed(
      "refused",
      `Only ${displayMinor(leftMinor, currency)} of the payment can be sent back through Shopify.`,
    );
  let owedMinor = amountMinor;
  return tenders.flatMap(({ id: parentId, gateway, leftMinor }) => {
    const partMinor = min(owedMinor, leftMinor);
    owedMinor -= partMinor;
    const amount = formatAmount(partMinor, currency);
    return partMinor > 0n ? [{ orderId: order.id, parentId, gateway, kind: "REFUND", amount }] : [];
  });
}

function unitsIn(lines: PayoutLine[], milliOf: (line: PayoutLine) => number): number {
  return Math.floor(lines.reduce((total, line) => total + milliOf(line), 0) / UNIT_MILLI);
}

/**
 * Shopify counts a unit that is named as gone for good, so a part refund on goods that the customer
 * keeps names none. Nor can it take a unit twice, as after a refund that failed.
 */
function lineItemsFor(
  order: OrderWithTenders,
  lines: PayoutLine[],
  locationId: string | null,
): object[] {
  return order.lineItems.nodes.flatMap(({ id: lineItemId, refundableQuantity }) => {
    const own = lines.filter(({ lineId }) => lineId === numberOf(lineItemId));
    const whole = unitsIn(own, (line) => (line.percent === 100 ? line.quantityMilli : 0));
    const returned = unitsIn(own, (line) => line.restockMilli ?? 0);
    const units = Math.min(Math.max(whole, returned), refundableQuantity);
    const restocked = locationId ? Math.min(returned, units) : 0;
    return [
      { lineItemId, quantity: restocked, restockType: "RETURN", locationId },
      { lineItemId, quantity: units - restocked, restockType: "NO_RESTOCK" },
    ].filter(({ quantity }) => quantity > 0);
  });
}

/** The money is ours to name. The lines only tell Shopify's stock and reports what it was for. */
export function refundInput(
  order: OrderWithTenders,
  request: PayoutRequest,
  { form, locationId }: { form: Form; locationId: string | null },
): object {
  const { lines, amountMinor, currency } = request;
  const amount = { amount: formatAmount(amountMinor, currency), currencyCode: currency };
  const hasShipping =
    lines.some(({ lineId, percent }) => lineId === SHIPPING_LINE_ID && percent === 100) &&
    minorOf(order.totalShippingPriceSet, currency) > 0n;
  return {
    orderId: order.id,
    currency,
    note: noteFor(request, form),
    // The desk tells the customer itself, once the money has moved.
    notify: false,
    refundLineItems: lineItemsFor(order, lines, locationId),
    ...(hasShipping && { shipping: { fullRefund: true } }),
    ...(form === "credit"
      ? { refundMethods: [{ storeCreditRefund: { amount } }] }
      : { transactions: transactionsFor(order, request) }),
  };
}
