import { type Check, DATE_CHECKS, type Moment } from "./judge-dates";
import { type Order, statusWord } from "./order";
import { datesOf } from "./order-dates";
import { type Fact, fact, type Rule } from "./policy";

const coveredStatus: Check = ({ order, rule: { statuses } }) => {
  if (!statuses || statuses.includes(order.status)) return [];
  // An order that is only known to have been sent may be either.
  const mayFit = statusWord(order) === "dispatched" && statuses.includes("shipped");
  return fact(
    mayFit ? "silent" : "closes",
    `The order is ${statusWord(order)}; the rule covers orders that are ${statuses.join(" or ")}`,
  );
};

const wasDelivered: Check = ({ order: { status } }) =>
  status === "delivered"
    ? []
    : fact("contradicts", `The order is recorded as ${status}, not delivered`);

const wasCancelled: Check = ({ order }) =>
  order.status === "cancelled"
    ? fact("proves", "The order is recorded as cancelled")
    : fact("contradicts", `The order is recorded as ${statusWord(order)}, not cancelled`);

const neverArrived: Check = ({ order, dates: { delivered, promised }, askedAt }) => {
  if (statusWord(order) === "dispatched")
    return fact("silent", "Dispatched; the records do not say whether it arrived");
  if (order.status === "delivered" || delivered)
    return fact("contradicts", "The order is recorded as delivered");
  if (!promised) return fact("silent", "No delivery and no promised time on record");
  return promised.to < askedAt
    ? fact("fits", "No delivery on record, and the promised time has passed")
    : fact("contradicts", "The promised time has not come yet");
};

const hadIncident: Check = ({ order }) =>
  order.incidents.length > 0 ? [] : fact("silent", "No incident is on record");

/** A shop's own reason is judged by its rule's fields alone. */
const REASON_CHECKS = new Map<string, Check>([
  ["damaged", wasDelivered],
  ["wrong_item", wasDelivered],
  ["service_failure", hadIncident],
  ["cancelled", wasCancelled],
  ["not_received", neverArrived],
]);

const reasonOnRecord: Check = (hearing) => REASON_CHECKS.get(hearing.rule.reason)?.(hearing) ?? [];

const incidents: Check = ({ order }) =>
  order.incidents.flatMap((incident) => fact("fits", `Incident on record: ${incident.text}`));

const CHECKS: Check[] = [coveredStatus, ...DATE_CHECKS, reasonOnRecord, incidents];

/** What the order's records say of a claim under a rule, whatever its amount. */
export function judge(order: Order, rule: Rule, moment: Moment): Fact[] {
  const hearing = { ...moment, order, rule, dates: datesOf(order, moment.timeZone) };
  return CHECKS.flatMap((check) => check(hearing));
}
