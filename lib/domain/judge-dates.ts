import { DAY_MS, later, MINUTE_MS } from "./clock";
import { endOfDay } from "./days";
import type { Order } from "./order";
import type { OrderDates, When } from "./order-dates";
import { addDays } from "./period";
import { type Fact, fact, needsReturn, type Rule } from "./policy";
import { ALL_BACK, NOT_BACK } from "./returns";
import { isWithdrawalByLaw } from "./rights";
import { count, span } from "./words";

export interface Moment {
  /** Windows count to this, so that none closes while a request waits for staff. */
  askedAt: Date;
  now: Date;
  timeZone: string;
}

export interface Hearing extends Moment {
  order: Order;
  dates: OrderDates;
  rule: Rule;
}

export type Check = (hearing: Hearing) => Fact[];

/** Two systems' clocks differ by about this much at worst. */
const CLOCK_SLACK_MS = 5 * MINUTE_MS;

function isFuture(when: When | null, now: Date): boolean {
  return when !== null && when.from > later(now, CLOCK_SLACK_MS);
}

/** A fact that a doubt about the order's dates could overturn is left to a person. */
function unlessDoubted({ known }: Order, found: Fact[]): Fact[] {
  const doubts = known.doubts?.filter(({ about }) => about === "dates") ?? [];
  if (doubts.length === 0) return found;
  return [...found, ...doubts].flatMap(({ text }) => fact("silent", text));
}

const openWindow: Check = ({ order, dates, rule, askedAt, timeZone }) => {
  const { within_days: days } = rule;
  if (days === undefined) return [];
  const hasArrived = dates.delivered !== null || order.status === "delivered";
  if (!hasArrived && rule.reason !== "not_received")
    return fact("fits", `The ${days}-day window has not begun: the order has not arrived`);
  const dispatched = hasArrived ? dates.dispatched : null;
  const start = dates.delivered ?? dispatched ?? dates.placed;
  if (!start)
    return fact("silent", `No date on record, so the ${days}-day window cannot be checked`);

  const from = dates.delivered ? "delivery" : dispatched ? "dispatch" : "the order date";
  const window = `${days}-day window from ${from}`;
  const leftMs = endOfDay(addDays(start.day, days), timeZone).getTime() - askedAt.getTime();
  if (leftMs >= 0) return fact("fits", `${span(leftMs)} left in the ${window}`);
  const closed = `The ${window} closed ${span(-leftMs)} ago`;
  return hasArrived && !dates.delivered
    ? fact("silent", `${closed}, but the day of delivery is not known`)
    : unlessDoubted(order, fact("closes", closed));
};

/** Where the law stands behind a rule, its window binds the customer less. */
const lawfulWindow: Check = (hearing) => {
  const { order, rule } = hearing;
  if (!rule.law) return openWindow(hearing);
  if (isWithdrawalByLaw(rule))
    return order.status === "placed" || order.status === "shipped"
      ? fact("fits", "The time to withdraw has not begun: not all of the order has arrived")
      : openWindow(hearing);
  return openWindow(hearing).flatMap((found) =>
    found.bearing === "closes"
      ? fact("silent", `${found.text}, but rights over faulty goods last longer by law`)
      : found,
  );
};

function timing(arrival: When, promised: When): string {
  if (arrival.isDay || promised.isDay) {
    const days = (Date.parse(arrival.day) - Date.parse(promised.day)) / DAY_MS;
    if (days === 0) return promised.isDay ? "on time" : "on the promised day, at an unknown time";
    return `${count(Math.abs(days), "day")} ${days > 0 ? "late" : "early"}`;
  }
  const lateMs = arrival.to.getTime() - promised.to.getTime();
  return lateMs === 0 ? "on time" : `${span(Math.abs(lateMs))} ${lateMs > 0 ? "late" : "early"}`;
}

const lateness: Check = ({ order, dates: { promised, delivered }, rule, askedAt }) => {
  if (rule.reason !== "late" && rule.late_minutes === undefined)
    return promised && delivered ? fact("fits", `Delivered ${timing(delivered, promised)}`) : [];
  const isAwaited = order.status === "placed" || order.status === "shipped";
  const arrival = delivered ?? (isAwaited ? { from: askedAt, to: askedAt } : null);
  if (!promised || !arrival) {
    const missing = promised ? "delivery" : "promised";
    return fact("silent", `No ${missing} time on record, so lateness cannot be checked`);
  }
  // A promise for a day is kept until that day ends.
  const leastMs = arrival.from.getTime() - promised.to.getTime();
  const mostMs = arrival.to.getTime() - promised.to.getTime();
  const text = delivered
    ? `Delivered ${timing(delivered, promised)}`
    : `Not delivered yet, and ${leastMs > 0 ? `${span(leastMs)} late` : "not yet due"}`;
  const minutes = rule.late_minutes ?? 0;
  if (leastMs > minutes * MINUTE_MS) return unlessDoubted(order, fact("proves", text));
  const short = mostMs > 0 ? `${text}; the rule needs over ${count(minutes, "minute")}` : text;
  return fact(mostMs > minutes * MINUTE_MS ? "silent" : "contradicts", short);
};

const goodsBack: Check = ({ dates, rule, now }) => {
  if (!needsReturn(rule)) return [];
  return dates.returned && !isFuture(dates.returned, now)
    ? fact("proves", ALL_BACK)
    : fact("silent", NOT_BACK);
};

const datesAgree: Check = ({ order: { status }, dates, now }) => {
  const { placed, dispatched, delivered, returned } = dates;
  const future = Object.entries({ placed, dispatched, delivered, returned })
    .filter(([, when]) => isFuture(when, now))
    .map(([what, when]) => `it is recorded as ${what} on ${when?.day}, which is in the future`);
  return [
    ...future,
    placed && delivered && delivered.to < placed.from && "delivered before it was placed",
    delivered &&
      (status === "placed" || status === "shipped") &&
      `the order is ${status}, yet has a delivery time`,
  ].flatMap((fault) => (fault ? fact("contradicts", `The records disagree: ${fault}`) : []));
};

export const DATE_CHECKS: Check[] = [lawfulWindow, lateness, goodsBack, datesAgree];
