import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";

/** Who an order is for, its id, and when it was, or will be, delivered. */
export interface Sale {
  id: string;
  customer: { email: string; name: string };
  at: Date;
}

export interface OrderBody extends Record<string, unknown> {
  id: string;
}

const shifted = (time: Date, byMs: number): string => later(time, byMs).toISOString();

export function foodOrder({ id, customer, at }: Sale, lateMinutes = -4): OrderBody {
  return {
    id,
    customer,
    currency: "INR",
    status: "delivered",
    placed_at: shifted(at, -(45 + lateMinutes) * MINUTE_MS),
    promised_at: shifted(at, -lateMinutes * MINUTE_MS),
    delivered_at: at.toISOString(),
    lines: [{ id: "1", name: "Thali", quantity: 1, unit_price: "349.00" }],
    paid: "349.00",
  };
}

export function boatBooking({ id, customer, at }: Sale, sailed = true): OrderBody {
  return {
    id,
    customer,
    currency: "GBP",
    status: sailed ? "delivered" : "placed",
    placed_at: shifted(at, -12 * DAY_MS),
    starts_at: at.toISOString(),
    delivered_at: sailed ? at.toISOString() : null,
    lines: [
      { id: "1", name: "Overnight boat tour", quantity: 2, unit_price: "97.00" },
      { id: "2", name: "Cot", quantity: 1, unit_price: "15.00" },
    ],
    paid: "209.00",
    incidents: sailed ? [{ at: at.toISOString(), text: "The crew had no cot on board." }] : [],
  };
}

export function bikeRental({ id, customer, at }: Sale, flatTyre = true): OrderBody {
  return {
    id,
    customer,
    currency: "EUR",
    status: "delivered",
    placed_at: shifted(at, -DAY_MS),
    delivered_at: at.toISOString(),
    lines: [{ id: "1", name: "City bike", quantity: 4, unit: "hour", unit_price: "6.00" }],
    paid: "24.00",
    incidents: flatTyre
      ? [{ at: shifted(at, -2 * HOUR_MS), text: "Flat tyre; the repair took one hour." }]
      : [],
  };
}

export function clothesOrder({ id, customer, at }: Sale): OrderBody {
  return {
    id,
    customer,
    currency: "GBP",
    status: "delivered",
    placed_at: shifted(at, -3 * DAY_MS),
    delivered_at: at.toISOString(),
    lines: [
      { id: "1", name: "Jeans", quantity: 1, unit_price: "45.00" },
      { id: "2", name: "Jumper", quantity: 1, unit_price: "35.00" },
      { id: "3", name: "Socks", quantity: 1, unit_price: "6.00" },
    ],
    shipping: "4.00",
    paid: "90.00",
  };
}

/**
 * Stores orders as an import would, but paid through the demo provider, which no import can name.
 */
export async function addDemoOrders(desk: Desk, orders: OrderBody[]): Promise<void> {
  const incoming = orders.map((order) => ({
    ...must(parseOrder(order)),
    provider: "demo" as const,
  }));
  (await recordOrders(desk, incoming)).forEach(must);
}
