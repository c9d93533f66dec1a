import { DAY_MS, MINUTE_MS } from "./clock";
import { displayMinor } from "./money";
import { goodsTotal, type Order, type OrderLine, type OrderStatus } from "./order";
import { count, label, span } from "./words";

/** Keys are as the settings spell them. */
export interface Rule {
  reason: string;
  /** What people read, where the reason's code does not say it. */
  name?: string;
  percent: number;
  text: string;
  within_days?: number;
  statuses?: OrderStatus[];
  late_minutes?: number;
  requires_return?: boolean;
  /** Line ids, or words of a line's name. */
  excluded_items?: string[];
  /** False refunds an hourly line whole. */
  pro_rata_hours?: boolean;
}

/**
 * What one record says about a claim. `proves`: the shop's records show the reason itself.
 * `fits`: nothing against it. `silent` and `contradicts` need a person. `closes`: nothing is due.
 */
export type Bearing = "proves" | "fits" | "silent" | "contradicts" | "closes";

export interface Fact {
  text: string;
  bearing: Bearing;
}

export interface Judgement {
  verdict: "due" | "check" | "not_due";
  facts: Fact[];
  /** True when a `due` needs nobody's word. */
  restsOnRecords: boolean;
}

type Check = (order: Order, rule: Rule, now: Date) => Fact[];

function fact(bearing: Bearing, text: string): Fact[] {
  return [{ text, bearing }];
}

/** Of a rule, or of a refund, which keeps the rule that it was judged by. */
export function reasonName(given: { reason: string; name?: string; rule?: unknown }): string {
  return given.name ?? (given.rule as Partial<Rule> | undefined)?.name ?? label(given.reason);
}

export function needsReturn(rule: Rule): boolean {
  return rule.requires_return ?? rule.reason === "changed_mind";
}

export function isExcluded(line: OrderLine, rule: Rule): boolean {
  const name = line.name.toLowerCase();
  // A bare number is an id: excluding line "1" must not exclude "Kettle 1.5 L".
  return (rule.excluded_items ?? []).some(
    (item) => item === line.id || (/\D/.test(item) && name.includes(item.toLowerCase())),
  );
}

const coveredStatus: Check = (order, rule) =>
  rule.statuses && !rule.statuses.includes(order.status)
    ? fact(
        "closes",
        `The order is ${order.status}; the rule covers orders that are ${rule.statuses.join(" or ")}`,
      )
    : [];

const openWindow: Check = (order, { within_days: days }, now) => {
  if (days === undefined) return [];
  const start = order.deliveredAt ?? order.placedAt;
  if (!start)
    return fact("silent", `No date on record, so the ${days}-day window cannot be checked`);
  const leftMs = start.getTime() + days * DAY_MS - now.getTime();
  const window = `${days}-day window from ${order.deliveredAt ? "delivery" : "the order date"}`;
  return leftMs < 0
    ? fact("closes", `The ${window} closed ${span(-leftMs)} ago`)
    : fact("fits", `${span(leftMs)} left in the ${window}`);
};

const lateness: Check = ({ promisedAt, deliveredAt, status }, rule, now) => {
  const claimed = rule.reason === "late" || rule.late_minutes !== undefined;
  const arrival =
    deliveredAt ?? (claimed && (status === "placed" || status === "shipped") ? now : null);
  if (!promisedAt || !arrival) {
    return claimed
      ? fact(
          "silent",
          `No ${promisedAt ? "delivery" : "promised"} time on record, so lateness cannot be checked`,
        )
      : [];
  }
  const lateMs = arrival.getTime() - promisedAt.getTime();
  const timing =
    lateMs === 0 ? "on time" : `${span(Math.abs(lateMs))} ${lateMs > 0 ? "late" : "early"}`;
  const text = deliveredAt
    ? `Delivered ${timing}`
    : `Not delivered yet, and ${lateMs > 0 ? timing : "not yet due"}`;
  if (!claimed) return fact("fits", text);
  if (lateMs > (rule.late_minutes ?? 0) * MINUTE_MS) return fact("proves", text);
  return fact(
    "contradicts",
    lateMs > 0 ? `${text}; the rule needs over ${count(rule.late_minutes ?? 0, "minute")}` : text,
  );
};

const goodsBack: Check = (order, rule) => {
  if (!needsReturn(rule)) return [];
  return order.returnedAt
    ? fact("proves", "The goods are recorded as returned")
    : fact("silent", "The goods are not recorded as returned yet");
};

const wasDelivered: Check = ({ status }) =>
  status === "delivered"
    ? []
    : fact("contradicts", `The order is recorded as ${status}, not delivered`);

/**
 * What the records can say about the built-in reasons. A shop's own reason is judged by its rule's
 * fields alone.
 */
const REASON_CHECKS = new Map<string, Check>([
  ["damaged", wasDelivered],
  ["wrong_item", wasDelivered],
  [
    "service_failure",
    ({ incidents }) => (incidents.length > 0 ? [] : fact("silent", "No incident is on record")),
  ],
  [
    "cancelled",
    ({ status }) =>
      status === "cancelled"
        ? fact("proves", "The order is recorded as cancelled")
        : fact("contradicts", `The order is recorded as ${status}, not cancelled`),
  ],
  [
    "not_received",
    ({ status, deliveredAt, promisedAt }, _rule, now) => {
      if (status === "delivered" || deliveredAt)
        return fact("contradicts", "The order is recorded as delivered");
      if (!promisedAt) return fact("silent", "No delivery and no promised time on record");
      return promisedAt < now
        ? fact("fits", "No delivery on record, and the promised time has passed")
        : fact("contradicts", "The promised time has not come yet");
    },
  ],
]);

const reasonOnRecord: Check = (order, rule, now) =>
  REASON_CHECKS.get(rule.reason)?.(order, rule, now) ?? [];

const incidents: Check = (order) =>
  order.incidents.flatMap((incident) => fact("fits", `Incident on record: ${incident.text}`));

const recordsAgree: Check = (order) => {
  const { placedAt, deliveredAt, status, currency, paidMinor } = order;
  const expectedMinor = goodsTotal(order.lines, order) + order.shippingMinor;
  return [
    placedAt && deliveredAt && deliveredAt < placedAt
      ? fact("contradicts", "The records disagree: delivered before it was placed")
      : [],
    deliveredAt && (status === "placed" || status === "shipped")
      ? fact("contradicts", `The records disagree: the order is ${status}, yet has a delivery time`)
      : [],
    expectedMinor === paidMinor
      ? []
      : fact(
          "fits",
          `The order adds up to ${displayMinor(expectedMinor, currency)}, but ${displayMinor(paidMinor, currency)} was paid`,
        ),
  ].flat();
};

const CHECKS: Check[] = [
  coveredStatus,
  openWindow,
  lateness,
  goodsBack,
  reasonOnRecord,
  incidents,
  recordsAgree,
];

export function judgementOf(facts: Fact[]): Judgement {
  const has = (bearing: Bearing): boolean => facts.some((found) => found.bearing === bearing);
  if (has("closes")) return { verdict: "not_due", facts, restsOnRecords: false };
  if (has("silent") || has("contradicts"))
    return { verdict: "check", facts, restsOnRecords: false };
  return { verdict: "due", facts, restsOnRecords: has("proves") };
}

/**
 * `askedAt` is when the customer asked, so a window cannot close while the request waits for staff.
 */
export function judge(order: Order, rule: Rule, askedAt: Date): Judgement {
  return judgementOf(CHECKS.flatMap((check) => check(order, rule, askedAt)));
}
