import { type Checked, checkFields } from "@/components/ui/forms/field-errors";
import type { Language } from "@/lib/desk/languages";
import { ruleSchema } from "@/lib/desk/settings/schema";
import type { OrderStatus } from "@/lib/domain/order";
import { needsReturn, type Rule, reasonName } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import { type Pair, readDraft, readNumber, toDraft } from "../form/drafts";
import type { FieldSpec } from "../form/field-spec";

export interface RuleDraft {
  name: string;
  text: string;
  percent: string;
  within_days: string;
  late_minutes: string;
  statuses: OrderStatus[];
  requires_return: boolean;
  pro_rata_hours: boolean;
  /** Parted by lines or commas. */
  excluded_items: string;
  translations: Record<string, { name: string; text: string }>;
  keep_under: Pair[];
  return_postage: Pair[];
  damage_percent: string;
}

export const RETURN_AMOUNTS = [
  {
    path: "keep_under",
    kind: "amounts",
    label: "Keep the item, under",
    hint: "Nothing has to come back. That rests on the customer's word, so a person approves it.",
    empty: "Everything must come back.",
  },
  {
    path: "return_postage",
    kind: "amounts",
    label: "Deduct for return postage",
    hint: "Once for each return. The customer sees the sum before sending.",
    empty: "Nothing is deducted.",
  },
] as const satisfies FieldSpec[];

const NEW_RULE: Rule = { reason: "", text: "", percent: 100, within_days: 30 };

export function toRuleDraft(rule: Rule = NEW_RULE, languages: Language[] = []): RuleDraft {
  const given = rule.translations ?? {};
  const locales = [...languages.map(({ locale }) => locale), ...Object.keys(given)];
  return {
    name: reasonName(rule),
    text: rule.text,
    percent: String(rule.percent),
    within_days: String(rule.within_days ?? ""),
    late_minutes: String(rule.late_minutes ?? ""),
    statuses: rule.statuses ?? [],
    requires_return: needsReturn(rule),
    pro_rata_hours: rule.pro_rata_hours !== false,
    excluded_items: (rule.excluded_items ?? []).join("\n"),
    translations: Object.fromEntries(
      locales.map((locale) => [locale, { name: "", text: "", ...given[locale] }]),
    ),
    keep_under: toDraft(RETURN_AMOUNTS[0], rule.keep_under ?? {}) as Pair[],
    return_postage: toDraft(RETURN_AMOUNTS[1], rule.return_postage ?? {}) as Pair[],
    damage_percent: String(rule.damage_percent ?? ""),
  };
}

/** "Doesn't fit" is `doesnt_fit` to the API and the model. Other scripts are spelt by number. */
function codeFor(name: string): string {
  const plain = name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}'’]/gu, "");
  const words = plain.match(/[\p{L}\p{N}]+/gu) ?? [];
  const code = words
    .join("_")
    .replace(/[^a-z0-9_]/gu, (letter) => letter.codePointAt(0)?.toString(36) ?? "");
  return (/^[a-z]/.test(code) ? code : `reason_${code}`).slice(0, 40);
}

function filledIn(typed: RuleDraft["translations"]): Rule["translations"] {
  const given = Object.entries(typed).flatMap(([locale, wording]) => {
    const parts = Object.entries(wording).filter(([, words]) => words.trim());
    return parts.length > 0 ? [[locale, Object.fromEntries(parts)]] : [];
  });
  return given.length > 0 ? Object.fromEntries(given) : undefined;
}

/**
 * A switch that was left alone keeps its spelling, so that opening a rule and saving it changes
 * nothing.
 */
export function readRuleDraft(draft: RuleDraft, original: Rule | undefined): Checked<Rule> {
  const name = draft.name.trim();
  if (!name) return { ok: false, errors: { name: "This must be filled in." } };
  const reason = original?.reason ?? codeFor(name);
  const untouched = toRuleDraft({ ...NEW_RULE, ...original, reason });
  const flag = (key: "requires_return" | "pro_rata_hours"): boolean | undefined =>
    draft[key] === untouched[key] ? original?.[key] : draft[key];
  const excluded =
    draft.excluded_items === untouched.excluded_items
      ? (original?.excluded_items ?? [])
      : draft.excluded_items.split(/[\n,;]/).filter((item) => item.trim());
  const amounts: Record<string, unknown> = {};
  // What the form hides is left as it was.
  for (const field of RETURN_AMOUNTS) {
    const read = readDraft(field, (draft.requires_return ? draft : untouched)[field.path]);
    if (!read.ok) return { ok: false, errors: { [field.path]: read.message } };
    amounts[field.path] = Object.keys(read.value as object).length > 0 ? read.value : undefined;
  }
  const rule = {
    reason,
    name: name === label(reason) ? undefined : name,
    text: draft.text,
    translations: filledIn(draft.translations),
    percent: readNumber(draft.percent),
    within_days: readNumber(draft.within_days),
    late_minutes: readNumber(draft.late_minutes),
    statuses: draft.statuses.length > 0 ? draft.statuses : undefined,
    requires_return: flag("requires_return"),
    ...amounts,
    damage_percent: readNumber((draft.requires_return ? draft : untouched).damage_percent),
    pro_rata_hours: flag("pro_rata_hours"),
    excluded_items: excluded.length > 0 ? excluded : undefined,
  };
  return checkFields(
    ruleSchema,
    Object.fromEntries(Object.entries(rule).filter(([, value]) => value !== undefined)),
    Object.keys(rule),
  );
}
