import { ruleSchema } from "@/lib/desk/settings/schema";
import type { OrderStatus } from "@/lib/domain/order";
import { needsReturn, type Rule } from "@/lib/domain/policy";
import { readNumber } from "../form/drafts";
import { type Checked, checkFields } from "../form/field-errors";

export interface RuleDraft {
  reason: string;
  text: string;
  percent: string;
  within_days: string;
  late_minutes: string;
  statuses: OrderStatus[];
  requires_return: boolean;
  pro_rata_hours: boolean;
  /** One a line. */
  excluded_items: string;
}

const NEW_RULE: Rule = { reason: "", text: "", percent: 100, within_days: 30 };

export function toRuleDraft(rule: Rule = NEW_RULE): RuleDraft {
  return {
    reason: rule.reason,
    text: rule.text,
    percent: String(rule.percent),
    within_days: String(rule.within_days ?? ""),
    late_minutes: String(rule.late_minutes ?? ""),
    statuses: rule.statuses ?? [],
    requires_return: needsReturn(rule),
    pro_rata_hours: rule.pro_rata_hours !== false,
    excluded_items: (rule.excluded_items ?? []).join("\n"),
  };
}

/**
 * A switch that was left alone keeps its spelling, so that opening a rule and saving it changes
 * nothing.
 */
export function readRuleDraft(draft: RuleDraft, original: Rule | undefined): Checked<Rule> {
  const reason =
    original?.reason ??
    draft.reason
      .trim()
      .toLowerCase()
      .replaceAll(/[\s-]+/g, "_");
  const untouched = toRuleDraft({ ...NEW_RULE, ...original, reason });
  const flag = (key: "requires_return" | "pro_rata_hours"): boolean | undefined =>
    draft[key] === untouched[key] ? original?.[key] : draft[key];
  const excluded = draft.excluded_items.split("\n").filter((line) => line.trim());
  const rule = {
    reason,
    text: draft.text,
    percent: readNumber(draft.percent),
    within_days: readNumber(draft.within_days),
    late_minutes: readNumber(draft.late_minutes),
    statuses: draft.statuses.length > 0 ? draft.statuses : undefined,
    requires_return: flag("requires_return"),
    pro_rata_hours: flag("pro_rata_hours"),
    excluded_items: excluded.length > 0 ? excluded : undefined,
  };
  return checkFields(
    ruleSchema,
    Object.fromEntries(Object.entries(rule).filter(([, value]) => value !== undefined)),
    Object.keys(rule),
  );
}
