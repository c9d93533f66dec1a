import { divideRounded, max, min, sum } from "./decimal";
import { allocate } from "./money";
import { type Order, type OrderLine, UNIT_MILLI } from "./order";

type PricedLine = Omit<OrderLine, "shareMinor">;

export type Bill = { lines: PricedLine[] } & Pick<
  Order,
  | "shippingMinor"
  | "taxMinor"
  | "discountMinor"
  | "shippingTaxMinor"
  | "shippingDiscountMinor"
  | "taxIncluded"
  | "paidMinor"
>;

/** What something should have cost, by the order's own figures, and the tax within that. */
interface Cost {
  totalMinor: bigint;
  taxMinor: bigint;
}

/** Standard rates of VAT and GST, in thousandths. Where they apply, shipping bears them too. */
const VAT_RATES = [81, 100, 150, 170, 180, 190, 200, 210, 220, 230, 240, 250, 255, 270].map(BigInt);

function listValue(line: PricedLine): bigint {
  return divideRounded(line.unitPriceMinor * BigInt(line.quantityMilli), BigInt(UNIT_MILLI));
}

function itemised(bill: Bill, part: "taxMinor" | "discountMinor"): bigint {
  return sum(bill.lines.map((line) => line[part] ?? 0n));
}

function holdsTax(bill: Bill): boolean {
  const beforeTax = sum(bill.lines.map(listValue)) + bill.shippingMinor - bill.discountMinor;
  return bill.taxIncluded ?? (bill.taxMinor > 0n && beforeTax === bill.paidMinor);
}

/** Of tax that nobody itemised, shipping has a part only where the figures leave no other way. */
function taxOnShipping(bill: Bill, goodsMinor: bigint, shippingMinor: bigint): bigint {
  if (bill.shippingTaxMinor !== null) return bill.shippingTaxMinor;
  const restMinor = max(0n, bill.taxMinor - itemised(bill, "taxMinor"));
  if (shippingMinor === 0n || restMinor === 0n) return 0n;
  if (bill.lines.every((line) => line.taxMinor !== undefined)) return min(restMinor, shippingMinor);
  const taxAt = (rate: bigint, minor: bigint): bigint =>
    divideRounded(minor * rate, holdsTax(bill) ? 1000n + rate : 1000n);
  const rateOn = (minor: bigint): bigint | undefined =>
    VAT_RATES.find((rate) => taxAt(rate, minor) === bill.taxMinor);
  const rate = rateOn(goodsMinor) ? undefined : rateOn(goodsMinor + shippingMinor);
  return rate ? taxAt(rate, shippingMinor) : 0n;
}

/** Each line, and shipping, has its own tax and discount. Only the rest is shared by value. */
export function costsOf(bill: Bill): { lines: Cost[]; shipping: Cost } {
  const own = bill.lines.map((line) => max(0n, listValue(line) - (line.discountMinor ?? 0n)));
  const shippingDiscount = bill.shippingDiscountMinor ?? 0n;
  const restDiscount = max(
    0n,
    bill.discountMinor - itemised(bill, "discountMinor") - shippingDiscount,
  );
  const nets = allocate(max(0n, sum(own) - restDiscount), own);
  const beyondGoods = max(0n, restDiscount - sum(own));
  const shippingNet = max(0n, bill.shippingMinor - shippingDiscount - beyondGoods);

  const shippingTax = taxOnShipping(bill, sum(nets), shippingNet);
  const restTax = max(0n, bill.taxMinor - itemised(bill, "taxMinor") - shippingTax);
  const untaxed = nets.map((net, index) => (bill.lines[index]?.taxMinor === undefined ? net : 0n));
  const sharedTax = allocate(restTax, sum(untaxed) > 0n ? untaxed : nets);
  const isInPrices = holdsTax(bill);
  const cost = (netMinor: bigint, taxMinor: bigint): Cost => ({
    totalMinor: isInPrices ? netMinor : netMinor + taxMinor,
    taxMinor,
  });
  return {
    lines: bill.lines.map((line, index) =>
      cost(nets[index] ?? 0n, (line.taxMinor ?? 0n) + (sharedTax[index] ?? 0n)),
    ),
    shipping: cost(shippingNet, shippingTax),
  };
}

/** The totals of which the lines' parts are worked out, and not on record. */
export function sharedByValue(bill: Bill): ("tax" | "discount")[] {
  if (bill.lines.length < 2) return [];
  const hasOwnTax = bill.lines.every((line) => line.taxMinor !== undefined);
  const restDiscount =
    bill.discountMinor - itemised(bill, "discountMinor") - (bill.shippingDiscountMinor ?? 0n);
  return [
    ...(bill.taxMinor > 0n && !hasOwnTax && !holdsTax(bill) ? (["tax"] as const) : []),
    ...(restDiscount > 0n ? (["discount"] as const) : []),
  ];
}

/** What the order's own figures add up to. */
export function billedMinor(bill: Bill): bigint {
  const { lines, shipping } = costsOf(bill);
  return sum([...lines, shipping].map(({ totalMinor }) => totalMinor));
}

/** A second charge for the whole order. It is no part of the goods, or of their shipping. */
export function overpaidMinor(bill: Bill): bigint {
  const billed = billedMinor(bill);
  return bill.paidMinor === 2n * billed ? billed : 0n;
}

/** Shares what was paid for the goods among the lines. Shipping, and any tip or fee, stays outside. */
export function shareOut(bill: Bill): OrderLine[] {
  const costs = costsOf(bill);
  const totals = costs.lines.map(({ totalMinor }) => totalMinor);
  const paidForGoods = min(sum(totals), max(0n, bill.paidMinor - costs.shipping.totalMinor));
  const isItemised = itemised(bill, "taxMinor") + itemised(bill, "discountMinor") > 0n;
  // With nothing itemised, one sharing by value rounds once, where the totals have rounded twice.
  const shares = allocate(paidForGoods, isItemised ? totals : bill.lines.map(listValue));
  return bill.lines.map((line, index) => ({ ...line, shareMinor: shares[index] ?? 0n }));
}
