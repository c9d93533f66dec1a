import { divideRounded, formatDecimal, max, min, sum } from "./decimal";
import { allocate } from "./money";
import type { ProviderName } from "./payment-providers";

export const ORDER_STATUSES = ["placed", "shipped", "delivered", "cancelled"] as const;

export type OrderStatus = (typeof ORDER_STATUSES)[number];

/** Quantities count thousandths, so that part of an hour is a whole number. */
export const UNIT_MILLI = 1000;

export interface OrderLine {
  id: string;
  name: string;
  description?: string;
  quantityMilli: number;
  unit?: string;
  unitPriceMinor: bigint;
  /** This line's part of what was paid, after discount and tax. */
  shareMinor: bigint;
}

export interface Incident {
  at: string | null;
  text: string;
}

export interface Order {
  id: string;
  customerId: string;
  currency: string;
  status: OrderStatus;
  placedAt: Date | null;
  promisedAt: Date | null;
  deliveredAt: Date | null;
  returnedAt: Date | null;
  startsAt: Date | null;
  lines: OrderLine[];
  shippingMinor: bigint;
  taxMinor: bigint;
  discountMinor: bigint;
  paidMinor: bigint;
  refundedElsewhereMinor: bigint;
  /** What the desk holds and has paid. */
  deskMinor: bigint;
  provider: ProviderName;
  paymentReference: string | null;
  incidents: Incident[];
  notes: string | null;
}

type PricedLine = Omit<OrderLine, "shareMinor">;
type Totals = Pick<Order, "shippingMinor" | "taxMinor" | "discountMinor" | "paidMinor">;

function listValue(line: PricedLine): bigint {
  return divideRounded(line.unitPriceMinor * BigInt(line.quantityMilli), BigInt(UNIT_MILLI));
}

/** What the goods should have cost, by the order's own figures. */
export function goodsTotal(lines: PricedLine[], { discountMinor, taxMinor }: Totals): bigint {
  return max(0n, sum(lines.map(listValue)) - discountMinor + taxMinor);
}

/**
 * Shares what was paid for the goods among the lines, by value. Shipping, and any tip or fee, stays
 * outside.
 */
export function shareOut(lines: PricedLine[], totals: Totals): OrderLine[] {
  const paidForGoods = min(
    goodsTotal(lines, totals),
    max(0n, totals.paidMinor - totals.shippingMinor),
  );
  const shares = allocate(paidForGoods, lines.map(listValue));
  return lines.map((line, index) => ({ ...line, shareMinor: shares[index] ?? 0n }));
}

export function refundableMinor(
  order: Pick<Order, "paidMinor" | "refundedElsewhereMinor" | "deskMinor">,
): bigint {
  return max(0n, order.paidMinor - order.refundedElsewhereMinor - order.deskMinor);
}

export function isHourly(line: Pick<OrderLine, "unit">): boolean {
  return line.unit === "hour";
}

export function toMilli(quantity: number): number {
  return Math.round(quantity * UNIT_MILLI);
}

export function toQuantity(milli: number): number {
  return Number(formatDecimal(BigInt(milli), 3));
}

/** "2 × Kettle", or "1.5 hours of City bike". */
export function describeUnits(line: Pick<OrderLine, "name" | "unit">, quantity: number): string {
  return isHourly(line)
    ? `${quantity} hour${quantity === 1 ? "" : "s"} of ${line.name}`
    : `${quantity} × ${line.name}`;
}
