import { createHmac } from "node:crypto";
import type { Clock } from "@/lib/domain/clock";
import { DAY_MS, later } from "@/lib/domain/clock";

export const SHOP = "kettles.myshopify.com";
export const CLIENT_ID = "stand-in-client";
export const CLIENT_SECRET = "shpss_stand_in_secret";

/** Amounts are minor units of the order's currency. */
export interface StoreLine {
  id: string;
  name: string;
  sku?: string;
  quantity: number;
  price: number;
  tax?: number;
  discount?: number;
}

export interface StoreTransaction {
  id: string;
  kind: "SALE" | "REFUND";
  status: "SUCCESS" | "PENDING" | "FAILURE";
  gateway: string;
  amount: number;
  parentId?: string;
}

export interface StoreRefund {
  id: string;
  note: string | null;
  createdAt: Date;
  lines: { lineItemId: string; quantity: number; restockType?: string; locationId?: string }[];
  withShipping: boolean;
  transactions: StoreTransaction[];
}

export interface StoreParcel {
  status?: string;
  createdAt: Date;
  deliveredAt?: Date | null;
  estimatedDeliveryAt?: Date;
  trackingInfo?: { company: string; number: string; url: string }[];
}

export interface StoreOrder {
  id: string;
  name: string;
  email: string | null;
  hasAccount: boolean;
  locale: string;
  currency: string;
  /** How many of the shop's pounds one unit of `currency` was worth. */
  rate: number;
  createdAt: Date;
  updatedAt: Date;
  cancelledAt: Date | null;
  lines: StoreLine[];
  shipping: { price: number; tax?: number; discount?: number };
  taxesIncluded: boolean;
  sales: StoreTransaction[];
  refunds: StoreRefund[];
  parcels: StoreParcel[];
  partlySent: boolean;
  disputes: string[];
  test: boolean;
}

export type NewOrder = Partial<Omit<StoreOrder, "lines" | "sales">> & {
  lines?: Omit<StoreLine, "id">[];
  /** By gateway. With none, one card paid it all. */
  paid?: Record<string, number>;
};

export interface StoreEvent {
  id: string;
  topic: string;
  payload: object;
}

export const numberIn = (id: string): string => id.replace(/^.*\//, "");
export const totalOf = (amounts: { amount: number }[]): number =>
  amounts.reduce((total, { amount }) => total + amount, 0);
export const stands = ({ status }: StoreTransaction): boolean => status !== "FAILURE";

const TWO_KETTLES = [1, 2].map((n) => ({
  name: `Kettle ${n}`,
  sku: `K${n}`,
  quantity: 1,
  price: 5000,
}));

/** A Shopify store's records, and what its staff, its bank and its carriers can do to them. */
export class Store {
  readonly orders = new Map<string, StoreOrder>();
  readonly events: StoreEvent[] = [];
  readonly customers = new Map<string, { email: string; verified: boolean }>();
  private serial = 5_550_000_000;

  constructor(readonly clock: Pick<Clock, "now">) {}

  newId(type: string): string {
    return `gid://shopify/${type}/${++this.serial}`;
  }

  /** Shopify's times have whole seconds. */
  now(): Date {
    return new Date(Math.floor(+this.clock.now() / 1000) * 1000);
  }

  /** Unless told otherwise: two £50.00 kettles, paid by card and delivered yesterday. */
  addOrder({ lines = TWO_KETTLES, paid, ...given }: NewOrder = {}): StoreOrder {
    const now = this.now();
    const { shipping = { price: 0 }, taxesIncluded = false } = given;
    const bill = [...lines, { ...shipping, quantity: 1 }].map(
      ({ price, quantity, tax = 0, discount = 0 }: Omit<StoreLine, "id" | "name">) => ({
        amount: price * quantity - discount + (taxesIncluded ? 0 : tax),
      }),
    );
    const order: StoreOrder = {
      id: this.newId("Order"),
      name: `#${1001 + this.orders.size}`,
      email: "customer@example.com",
      hasAccount: true,
      locale: "en",
      currency: "GBP",
      rate: 1,
      createdAt: later(now, -3 * DAY_MS),
      updatedAt: now,
      cancelledAt: null,
      lines: lines.map((line) => ({ ...line, id: this.newId("LineItem") })),
      shipping,
      taxesIncluded,
      sales: Object.entries(paid ?? { shopify_payments: totalOf(bill) }).map(
        ([gateway, amount]) => ({
          id: this.newId("OrderTransaction"),
          kind: "SALE",
          status: "SUCCESS",
          gateway,
          amount,
        }),
      ),
      refunds: [],
      parcels: [{ createdAt: later(now, -2 * DAY_MS), deliveredAt: later(now, -DAY_MS) }],
      partlySent: false,
      disputes: [],
      test: false,
      ...given,
    };
    this.orders.set(order.id, order);
    this.announce("orders/create", { id: Number(numberIn(order.id)) });
    return order;
  }

  change(order: StoreOrder, changes: Partial<StoreOrder> = {}): void {
    Object.assign(order, { updatedAt: this.now() }, changes);
    this.announce("orders/updated", { id: Number(numberIn(order.id)) });
  }

  addRefund(
    order: StoreOrder,
    parts: Omit<StoreTransaction, "id" | "kind">[],
    given: Partial<StoreRefund> = {},
  ): StoreRefund {
    const refund: StoreRefund = {
      id: this.newId("Refund"),
      note: null,
      createdAt: this.now(),
      lines: [],
      withShipping: false,
      transactions: parts.map((part) => ({
        ...part,
        id: this.newId("OrderTransaction"),
        kind: "REFUND",
      })),
      ...given,
    };
    order.refunds.push(refund);
    this.change(order);
    this.announce("refunds/create", { id: 1, order_id: Number(numberIn(order.id)) });
    return refund;
  }

  /** As staff do in Shopify's own admin: to the first tender, for one unit of each of `lines`. */
  refundInAdmin(order: StoreOrder, amount: number, lines: StoreLine[] = []): StoreRefund {
    const { id: parentId, gateway = "" } = order.sales[0] ?? {};
    const parts = amount > 0 ? [{ status: "SUCCESS" as const, gateway, amount, parentId }] : [];
    return this.addRefund(order, parts, {
      lines: lines.map(({ id }) => ({ lineItemId: id, quantity: 1 })),
    });
  }

  /** The bank's answer. Whether it moves the order's `updatedAt` is not documented, so it does not. */
  settle(order: StoreOrder, parts: StoreTransaction[], status: StoreTransaction["status"]): void {
    for (const part of parts) part.status = status;
    this.announce("order_transactions/create", { id: 1, order_id: Number(numberIn(order.id)) });
  }

  leftOn(order: StoreOrder, sale: StoreTransaction): number {
    const out = order.refunds.flatMap(({ transactions }) => transactions).filter(stands);
    return sale.amount - totalOf(out.filter(({ parentId }) => parentId === sale.id));
  }

  refundableUnits(order: StoreOrder, line: StoreLine): number {
    return order.refunds
      .flatMap(({ lines }) => lines)
      .filter(({ lineItemId }) => lineItemId === line.id)
      .reduce((left, { quantity }) => left - quantity, line.quantity);
  }

  private announce(topic: string, payload: object): void {
    this.events.push({ id: `event-${this.events.length + 1}`, topic, payload });
  }
}

export function signEvent({ id, topic, payload }: StoreEvent): [Buffer, Headers] {
  const body = Buffer.from(JSON.stringify(payload));
  const headers = new Headers({
    "x-shopify-hmac-sha256": createHmac("sha256", CLIENT_SECRET).update(body).digest("base64"),
    "x-shopify-shop-domain": SHOP,
    "x-shopify-topic": topic,
    "x-shopify-webhook-id": id,
  });
  return [body, headers];
}

/** The query that the app proxy adds, to whatever the visitor's own request had. */
export function signProxyQuery(customerId: string, now: Date, own = {}): URLSearchParams {
  const query = new URLSearchParams({
    shop: SHOP,
    logged_in_customer_id: numberIn(customerId),
    path_prefix: "/apps/refund-desk",
    timestamp: String(Math.floor(+now / 1000)),
    ...own,
  });
  const signed = [...query].map(([name, value]) => `${name}=${value}`).sort();
  query.set("signature", createHmac("sha256", CLIENT_SECRET).update(signed.join("")).digest("hex"));
  return query;
}
