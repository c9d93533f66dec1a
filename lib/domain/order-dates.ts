import { utcDay } from "./clock";
import { dayIn, endOfDay, startOfDay } from "./days";
import type { DateField, Order } from "./order";

/** When something happened, as closely as it is known. For an instant, `from` is `to`. */
export interface When {
  from: Date;
  to: Date;
  /** On the shop's calendar. */
  day: string;
  isDay: boolean;
}

type Dated = Pick<Order, DateField | "known">;

export function isKnownByDay(order: Pick<Order, "known">, field: DateField): boolean {
  return order.known.days?.includes(field) ?? false;
}

/** An order's date for a page: a bare date, which no time zone can move, or an instant. */
export function writtenDate(order: Dated, field: DateField): string | null {
  const time = order[field];
  if (!time) return null;
  return isKnownByDay(order, field) ? utcDay(time) : time.toISOString();
}

function when(order: Dated, field: DateField, timeZone: string): When | null {
  const time = order[field];
  if (!time) return null;
  if (!isKnownByDay(order, field))
    return { from: time, to: time, day: dayIn(time, timeZone), isDay: false };
  const day = utcDay(time);
  return { from: startOfDay(day, timeZone), to: endOfDay(day, timeZone), day, isDay: true };
}

export type OrderDates = Record<
  "placed" | "promised" | "dispatched" | "delivered" | "returned",
  When | null
>;

export function datesOf(order: Dated, timeZone: string): OrderDates {
  const read = (field: DateField): When | null => when(order, field, timeZone);
  const { dispatchOnly } = order.known;
  return {
    placed: read("placedAt"),
    promised: read("promisedAt"),
    dispatched: read("shippedAt") ?? (dispatchOnly ? read("deliveredAt") : null),
    delivered: dispatchOnly ? null : read("deliveredAt"),
    returned: read("returnedAt"),
  };
}

/** The order's dates under the names that staff read, oldest first. */
export function namedDates(order: Dated): { what: string; at: string }[] {
  const names: Record<DateField, string> = {
    placedAt: "Placed",
    promisedAt: "Promised",
    shippedAt: "Dispatched",
    deliveredAt: order.known.dispatchOnly ? "Dispatched" : "Delivered",
    returnedAt: "Returned",
    startsAt: "Starts",
  };
  return Object.entries(names)
    .flatMap(([field, what]) => {
      const at = writtenDate(order, field as DateField);
      return at ? [{ what, at }] : [];
    })
    .sort((a, b) => a.at.localeCompare(b.at));
}
