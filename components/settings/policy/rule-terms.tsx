import type { ReactNode } from "react";
import { displayMoney } from "@/lib/domain/money";
import { needsReturn, type Rule } from "@/lib/domain/policy";
import { clip, count } from "@/lib/domain/words";

function returnTerms({ keep_under = {}, return_postage = {}, damage_percent }: Rule): string[] {
  const listed = (amounts: Record<string, string>): string[] =>
    Object.entries(amounts).map(([currency, amount]) => displayMoney({ amount, currency }));
  return [
    ...listed(keep_under).map((amount) => `kept under ${amount}`),
    ...listed(return_postage).map((amount) => `less ${amount} postage`),
    ...(damage_percent ? [`less ${damage_percent}% if damaged`] : []),
  ];
}

/** What the code checks, which may differ from what the rule's wording promises. */
export function RuleTerms({ rule }: { rule: Rule }): ReactNode {
  const terms = [
    `${rule.percent}%`,
    rule.within_days === undefined ? "no time limit" : `within ${count(rule.within_days, "day")}`,
    rule.late_minutes !== undefined && `over ${count(rule.late_minutes, "minute")} late`,
    rule.statuses && `${rule.statuses.join(" or ")} orders`,
    needsReturn(rule) && "goods must come back",
    ...(needsReturn(rule) ? returnTerms(rule) : []),
    rule.pro_rata_hours === false && "hourly lines are refunded whole",
    rule.excluded_items?.length && `excludes ${clip(rule.excluded_items.join(", "), 120)}`,
  ];
  return terms.filter(Boolean).join(" · ");
}
