import { type Rule, reasonName } from "./policy";
import { ENGLISH, isCode, type Saying, saying, type Value, verbatim } from "./saying";

type Worded = Pick<Rule, "reason" | "name" | "translations">;

/** The catalogues' words stand in only while the shop's are still the built-in ones. */
function worded(rule: Worded, part: "name" | "text", text: string): Saying {
  const given = Object.entries(rule.translations ?? {}).flatMap(([locale, wording]) =>
    wording[part] ? [[locale, wording[part]]] : [],
  );
  const builtIn = `rule.${rule.reason}.${part}`;
  const otherwise = isCode(builtIn) && ENGLISH.catalogue[builtIn] === text ? saying(builtIn) : text;
  const wording: Value = { text: otherwise, translations: Object.fromEntries(given) };
  return verbatim(wording);
}

/** A rule's text, in whichever language it comes to be read. */
export function ruleSaid(rule: Worded & Pick<Rule, "text">): Saying {
  return worded(rule, "text", rule.text);
}

/** The name of a rule's reason, or of a refund's, which keeps the rule that it was judged by. */
export function reasonSaid(given: Worded & { rule?: unknown }): Saying {
  const translations = given.translations ?? (given.rule as Partial<Rule> | null)?.translations;
  return worded({ reason: given.reason, translations }, "name", reasonName(given));
}
