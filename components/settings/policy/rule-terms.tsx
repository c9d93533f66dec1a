import type { ReactNode } from "react";
import { needsReturn, type Rule } from "@/lib/domain/policy";
import { clip, count } from "@/lib/domain/words";

/** What the code checks, which may differ from what the rule's wording promises. */
export function RuleTerms({ rule }: { rule: Rule }): ReactNode {
  const terms = [
    `${rule.percent}%`,
    rule.within_days === undefined ? "no time limit" : `within ${count(rule.within_days, "day")}`,
    rule.late_minutes !== undefined && `over ${count(rule.late_minutes, "minute")} late`,
    rule.statuses && `${rule.statuses.join(" or ")} orders`,
    needsReturn(rule) && "goods must come back",
    rule.pro_rata_hours === false && "hourly lines are refunded whole",
    rule.excluded_items?.length && `excludes ${clip(rule.excluded_items.join(", "), 120)}`,
  ];
  return terms.filter(Boolean).join(" · ");
}
