import type { Claim } from "./claims";
import { countryCode } from "./countries";
import { dayIn, endOfDay } from "./days";
import { isHourly, lineKey, type Order } from "./order";
import { addDays } from "./period";
import { type Fact, fact, isExcluded, type Rule } from "./policy";
import { ENGLISH } from "./saying";

export const WITHDRAWAL = "withdrawal";

const WITHDRAWAL_DAYS = 14;
const REPAYMENT_DAYS = 14;
const FAULTS = ["damaged", "wrong_item"];

const BY_LAW = { text: ENGLISH.catalogue["rule.withdrawal.text"] };

/** The part of the settings that decides a request. */
export interface Terms {
  policy: { rules: Rule[] };
  shop: { withdrawal_countries: string[]; withdrawal_exempt_items: string[] };
}

/** Null when the order does not say where it went. */
export function hasRights(countries: string[], order: Pick<Order, "country">): boolean | null {
  if (countries.length === 0) return false;
  const code = countryCode(order.country);
  return code === null ? null : countries.includes(code);
}

function ownRule({ policy }: Terms, wanted: string): Rule | undefined {
  return policy.rules.find(({ reason }) => reason === wanted);
}

/** A shop's own rule for withdrawals can give more than the law does, and never less. */
function withdrawalRule(terms: Terms): Rule & Required<Pick<Rule, "law">> {
  // Or the reason that a customer picks would decide who pays the postage.
  const { return_postage, keep_under } = ownRule(terms, "changed_mind") ?? {};
  const given: Rule = ownRule(terms, WITHDRAWAL) ?? {
    ...(return_postage && { return_postage }),
    ...(keep_under && { keep_under }),
    reason: WITHDRAWAL,
    percent: 100,
    within_days: WITHDRAWAL_DAYS,
    ...BY_LAW,
  };
  const {
    statuses,
    late_minutes,
    damage_percent,
    excluded_items = [],
    translations,
    ...own
  } = given;
  const days = own.within_days;
  const saysLess =
    own.percent < 100 ||
    (days ?? Infinity) < WITHDRAWAL_DAYS ||
    statuses ||
    late_minutes ||
    damage_percent;
  return {
    ...own,
    ...(saysLess ? BY_LAW : translations && { translations }),
    ...(days !== undefined && { within_days: Math.max(days, WITHDRAWAL_DAYS) }),
    percent: 100,
    requires_return: own.requires_return ?? true,
    law: {
      countries: terms.shop.withdrawal_countries,
      exempt_items: [...terms.shop.withdrawal_exempt_items, ...excluded_items],
    },
  };
}

/** Every reason that can be asked for: the shop's, and the law's once it has named a country. */
export function rulesOf(terms: Terms): Rule[] {
  const { rules } = terms.policy;
  if (terms.shop.withdrawal_countries.length === 0) return rules;
  return [...rules.filter(({ reason }) => reason !== WITHDRAWAL), withdrawalRule(terms)];
}

type Sale = Pick<Order, "country" | "status" | "startsAt" | "lines">;

function isService({ startsAt, lines }: Sale): boolean {
  return startsAt !== null || lines.every(isHourly);
}

/** The rule for a reason on this order: the shop's, raised to what the law gives there. */
export function ruleFor(terms: Terms, order: Sale, reason: string): Rule | undefined {
  const own = ownRule(terms, reason);
  const { withdrawal_countries: countries } = terms.shop;
  if (countries.length === 0) return own;
  const covered = hasRights(countries, order);
  if (own && covered && FAULTS.includes(reason))
    return { ...own, law: { countries, exempt_items: [] } };
  if (reason !== WITHDRAWAL || (own && covered === false)) return own;
  const rule = withdrawalRule(terms);
  if (isService(order)) return { ...rule, requires_return: false };
  if (order.status !== "placed") return rule;
  return { ...rule, requires_return: false, law: { ...rule.law, unsent: true } };
}

/** The rules to choose from on this order: no withdrawal by law where the law does not reach it. */
export function rulesOnOffer(terms: Terms, order: Pick<Order, "country">): Rule[] {
  const covered = hasRights(terms.shop.withdrawal_countries, order);
  return covered === false ? terms.policy.rules : rulesOf(terms);
}

export function isWithdrawalByLaw({ reason, law }: Rule): boolean {
  return reason === WITHDRAWAL && law !== undefined;
}

/** The end of the last day on which the seller may repay. */
export function repaymentDeadline(noticeAt: Date, timeZone: string): Date {
  return endOfDay(addDays(dayIn(noticeAt, timeZone), REPAYMENT_DAYS), timeZone);
}

function whereItWent(order: Order, countries: string[]): Fact[] {
  const covered = hasRights(countries, order);
  if (covered === null)
    return fact("silent", "The order names no known country, so the right may not apply to it");
  return covered
    ? fact("fits", `The order went to ${order.country}, where the buyer may withdraw by law`)
    : fact("closes", "The right of withdrawal is not offered for this order's country");
}

function stageOfOrder(order: Order, wasUnsent: boolean): Fact[] {
  if (order.status === "cancelled")
    return wasUnsent
      ? fact("fits", "The order was stopped before it was sent")
      : fact("closes", "The order is cancelled, so there is nothing to withdraw from");
  if (isService(order))
    return fact("silent", "A service or a booking: the right may have ended, or may not apply");
  if (!wasUnsent) return [];
  return order.status === "placed"
    ? fact("silent", "The order has not been sent: stop it before you refund it")
    : fact("silent", "The order was sent after the notice: ask for the goods back");
}

/** What the law adds to a withdrawal's facts. Whether goods are exempt is for a person to say. */
export function judgeRights(order: Order, rule: Rule, claims: Claim[]): Fact[] {
  if (!rule.law || !isWithdrawalByLaw(rule)) return [];
  const { countries, exempt_items: excluded_items, unsent = false } = rule.law;
  const claimed = new Set(claims.map(({ lineId }) => lineId));
  const exempt = order.lines.filter(
    (line) => claimed.has(lineKey(line)) && isExcluded(line, { excluded_items }),
  );
  return [
    ...whereItWent(order, countries),
    ...stageOfOrder(order, unsent),
    ...exempt.flatMap(({ name }) =>
      fact("silent", `${name} is on the shop's list of goods that may be exempt from withdrawal`),
    ),
  ];
}
