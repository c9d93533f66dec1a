import { formatDecimal, max } from "./decimal";
import type { Money } from "./money";
import type { ProviderName } from "./payment-providers";
import { type Saying, saying } from "./saying";

export const ORDER_STATUSES = ["placed", "shipped", "delivered", "cancelled"] as const;

export type OrderStatus = (typeof ORDER_STATUSES)[number];

/** Quantities count thousandths, so that part of an hour is a whole number. */
export const UNIT_MILLI = 1000;

export interface OrderLine {
  id: string;
  /** Only where it differs from `id`: see `lineKey`. */
  key?: string;
  sku?: string;
  name: string;
  description?: string;
  quantityMilli: number;
  unit?: string;
  unitPriceMinor: bigint;
  /** For the whole line, where the shop itemises them. */
  taxMinor?: bigint;
  discountMinor?: bigint;
  refundedMinor?: bigint;
  /** This line's part of what was paid, after discount and tax. */
  shareMinor: bigint;
}

export interface Incident {
  at: string | null;
  text: string;
}

export interface Tracking {
  carrier: string | null;
  number: string | null;
  url: string | null;
}

export const ORDER_DATES = [
  "placedAt",
  "promisedAt",
  "shippedAt",
  "deliveredAt",
  "returnedAt",
  "startsAt",
] as const;

export type DateField = (typeof ORDER_DATES)[number];

export const DOUBTS = ["money", "items", "dates"] as const;

/** How the shop's facts are known, where that is less than exactly. */
export interface Known {
  /** Known only by their day. Each is stored as midnight UTC of that date. */
  days?: DateField[];
  /** "Delivered" only means that it was sent, and any `deliveredAt` is when. */
  dispatchOnly?: boolean;
  doubts?: { about: (typeof DOUBTS)[number]; text: string }[];
}

/** What a cancellation or a move in the desk can change. */
export interface OrderState {
  status: OrderStatus;
  startsAt: Date | null;
}

/** The shop's facts, with the desk's own laid over them by `reviseOrder`. */
export interface Order {
  id: string;
  customerId: string;
  currency: string;
  status: OrderStatus;
  placedAt: Date | null;
  promisedAt: Date | null;
  shippedAt: Date | null;
  deliveredAt: Date | null;
  returnedAt: Date | null;
  startsAt: Date | null;
  lines: OrderLine[];
  shippingMinor: bigint;
  taxMinor: bigint;
  discountMinor: bigint;
  /** Parts of the two totals above, where the shop itemises them. */
  shippingTaxMinor: bigint | null;
  shippingDiscountMinor: bigint | null;
  taxIncluded: boolean | null;
  paidMinor: bigint;
  refundedElsewhereMinor: bigint;
  /** What the desk holds and has paid. */
  deskMinor: bigint;
  /** What the desk has settled as store credit. */
  creditMinor: bigint;
  provider: ProviderName;
  paymentReference: string | null;
  incidents: Incident[];
  notes: string | null;
  tracking: Tracking[];
  country: string | null;
  postcode: string | null;
  disputed: boolean;
  known: Known;
  /** When the shop's system last changed it. */
  sourceAt: Date | null;
  /** What the shop last said, while the desk's own change stands in its place. */
  shopState: OrderState | null;
  /** Only on an order from a connected shop: its id there. */
  shopReference?: string | null;
  /** Likewise: what was paid, in the shop's own currency. */
  shopPaid?: Money | null;
}

/** One version of an order, as its shop gives it. */
export type ShopFacts = Omit<Order, "customerId" | "deskMinor" | "creditMinor" | "shopState">;

/** What claims call a line, whatever the shop calls it now. */
export function lineKey(line: Pick<OrderLine, "id" | "key">): string {
  return line.key ?? line.id;
}

export function isSameState(one: OrderState, other: OrderState): boolean {
  return one.status === other.status && one.startsAt?.getTime() === other.startsAt?.getTime();
}

/** "Dispatched" where the shop's record calls an order fulfilled, and knows nothing of its arrival. */
export function statusWord({ status, known }: Pick<Order, "status" | "known">): string {
  return status === "delivered" && known.dispatchOnly ? "dispatched" : status;
}

/** All that has gone back or is held to, as money or as store credit, by the desk or outside it. */
export function usedMinor(order: Order): bigint {
  return order.refundedElsewhereMinor + order.deskMinor + order.creditMinor;
}

export function refundableMinor(order: Order): bigint {
  return max(0n, order.paidMinor - usedMinor(order));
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

/** As `describeUnits`, for a customer. */
export function unitsSaid(line: Pick<OrderLine, "name" | "unit">, quantity: number): Saying {
  return saying(isHourly(line) ? "item.hours" : "item.units", { name: line.name, quantity });
}
