import { type Order, UNIT_MILLI } from "@/lib/domain/order";
import { needsReturn, type Rule } from "@/lib/domain/policy";

/**
 * The reasons that records can prove, each with what could still leave it to someone's word.
 * `restsOnRecords` is not enough: a return proves that goods came back, not that they were damaged.
 */
const GAPS = new Map<string, (order: Order) => string | null>([
  [
    "late",
    ({ deliveredAt }) =>
      deliveredAt ? null : "No delivery is on record, and the records may only be behind",
  ],
  [
    "cancelled",
    ({ deliveredAt }) =>
      deliveredAt ? "The order is cancelled, yet has a delivery on record" : null,
  ],
  [
    "changed_mind",
    ({ lines }) =>
      lines.length === 1 && lines[0]?.quantityMilli === UNIT_MILLI
        ? null
        : "The records do not say which of the items came back",
  ],
]);

/** Null when a standing approval may be given for the rule. */
export function whyRuleNeedsPeople(rule: Rule): string | null {
  if (!GAPS.has(rule.reason))
    return "This reason rests on the customer's word, so a person decides each refund.";
  if (rule.reason === "changed_mind" && !needsReturn(rule))
    return "The rule asks for no return, so it rests on the customer's word.";
  return null;
}

/**
 * For a request that is `due` and `restsOnRecords`. Null when the order's records prove all of it.
 */
export function gapInRecords(order: Order, rule: Rule, isReceived: boolean): string | null {
  // Staff have seen each of its units come back in good order.
  if (isReceived && rule.reason === "changed_mind") return whyRuleNeedsPeople(rule);
  return whyRuleNeedsPeople(rule) ?? GAPS.get(rule.reason)?.(order) ?? null;
}
