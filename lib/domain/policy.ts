import type { OrderLine, OrderStatus } from "./order";
import { label } from "./words";

/** Keys are as the settings spell them. */
export interface Rule {
  reason: string;
  /** What people read, where the reason's code does not say it. */
  name?: string;
  percent: number;
  text: string;
  /** The name and text in other languages, by language. */
  translations?: Record<string, { name?: string; text?: string }>;
  within_days?: number;
  statuses?: OrderStatus[];
  late_minutes?: number;
  requires_return?: boolean;
  /** Below this amount nothing has to come back. By currency, as is the next. */
  keep_under?: Record<string, string>;
  /** Taken off once for each return. */
  return_postage?: Record<string, string>;
  /** Taken off the units that come back damaged. */
  damage_percent?: number;
  /** Line ids, SKUs, or words of a line's name. */
  excluded_items?: string[];
  /** False refunds an hourly line whole. */
  pro_rata_hours?: boolean;
  /** Never in the settings: `ruleFor` adds it where the law stands behind the rule. */
  law?: {
    countries: string[];
    exempt_items: string[];
    /** The order had not been sent when it was withdrawn, so no return was asked for. */
    unsent?: boolean;
  };
}

/**
 * What one record says about a claim. `proves`: the shop's records show the reason itself.
 * `fits`: nothing against it. `silent` and `contradicts` need a person. `closes`: nothing is due.
 */
export type Bearing = "proves" | "fits" | "silent" | "contradicts" | "closes";

export interface Fact {
  text: string;
  bearing: Bearing;
  /** Set on what a return's receipts say. */
  goods?: "good" | "damaged" | "missing";
}

export interface Judgement {
  verdict: "due" | "check" | "not_due";
  facts: Fact[];
  /** True when a `due` needs nobody's word. */
  restsOnRecords: boolean;
}

export function fact(bearing: Bearing, text: string): Fact[] {
  return [{ text, bearing }];
}

/** Of a rule, or of a refund, which keeps the rule that it was judged by. */
export function reasonName(given: { reason: string; name?: string; rule?: unknown }): string {
  return given.name ?? (given.rule as Partial<Rule> | undefined)?.name ?? label(given.reason);
}

export function needsReturn(rule: Rule): boolean {
  return rule.requires_return ?? rule.reason === "changed_mind";
}

function wordsOf(text: string): string {
  // Scripts that are written without spaces have a word in each sign.
  const words = text
    .toLowerCase()
    .match(/[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|[\p{L}\p{M}\p{N}]+/gu);
  return ` ${(words ?? [text]).map((word) => word.replace(/(?<=(?:x|ch|sh|ss))es$|(?<=..[^s])s$/, "")).join(" ")} `;
}

/** By id, SKU, or whole words of the name, singular or plural. */
export function isExcluded(line: OrderLine, rule: Pick<Rule, "excluded_items">): boolean {
  // A bare number is an id: excluding line "1" must not exclude "Kettle 1.5 L".
  return (rule.excluded_items ?? []).some(
    (item) =>
      item === line.id ||
      item === line.sku ||
      (/\D/.test(item) && wordsOf(line.name).includes(wordsOf(item))),
  );
}

export function isAdverse({ bearing }: Fact): boolean {
  return bearing !== "proves" && bearing !== "fits";
}

export function judgementOf(facts: Fact[]): Judgement {
  const has = (bearing: Bearing): boolean => facts.some((found) => found.bearing === bearing);
  if (has("closes")) return { verdict: "not_due", facts, restsOnRecords: false };
  if (has("silent") || has("contradicts"))
    return { verdict: "check", facts, restsOnRecords: false };
  return { verdict: "due", facts, restsOnRecords: has("proves") };
}
