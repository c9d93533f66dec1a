import { IntlMessageFormat } from "intl-messageformat";
import inEnglish from "@/locales/en.json" with { type: "json" };
import { displayMoney, type Money, toMoney } from "./money";
import { type Refusal, type RefusalKind, refuse } from "./result";

/** Codes are stored with messages, so one that has been released stays in the catalogues. */
export type Code = keyof typeof inEnglish;

export type Catalogue = Record<Code, string>;

/** A day is a date on the shop's calendar, such as "2026-12-20". A list reads "a, b and c". */
export type Value =
  string | number | boolean | Money | { day: string } | { at: string } | Wording | Saying | Value[];

/** The shop's own words, and the same by language where it has given them. */
export type Wording = { text: string | Saying; translations: Record<string, string> };

/** What happened, as JSON. It becomes a sentence only when it is shown or sent. */
export type Saying = { code: Code; values?: { [name: string]: Value } };

export interface Reader {
  /** Such as "fr-CA": it also decides how amounts and dates are written. */
  locale: string;
  timeZone: string;
  catalogue: Catalogue;
}

/** For code with no settings at hand. It knows no time zone, so give it no time to say. */
export const ENGLISH: Reader = { locale: "en", timeZone: "UTC", catalogue: inEnglish };

/** "fr" of "fr-CA". */
export function languageOf(locale: string): string {
  return locale.split("-")[0] ?? locale;
}

export function saying(code: Code, values?: Saying["values"]): Saying {
  return values ? { code, values } : { code };
}

/** Words of the shop's or of staff's, which are never translated; or a value by itself. */
export function verbatim(text: Value): Saying {
  return saying("verbatim", { text });
}

export function amountSaid(minor: bigint, currency: string): Value {
  return toMoney(minor, currency);
}

/** A time on the shop's clock, with the zone's name. */
function shopTime(time: Date, timeZone: string, locale = "en"): string {
  const written = time.toLocaleString(languageOf(locale) === "en" ? "en-GB" : locale, {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone,
  });
  return timeZone === "UTC" ? `${written} UTC` : `${written} (${timeZone})`;
}

export function timeSaid(time: Date | null): Value {
  return time ? { at: time.toISOString() } : saying("change.no_time");
}

function shown(value: Value, reader: Reader): string | number {
  const { locale, timeZone } = reader;
  if (typeof value === "boolean") return String(value);
  if (typeof value !== "object") return value;
  if (Array.isArray(value))
    return new Intl.ListFormat(locale).format(value.map((each) => String(shown(each, reader))));
  if ("code" in value) return sentence(value, reader);
  if ("translations" in value)
    return (
      value.translations[locale] ??
      value.translations[languageOf(locale)] ??
      shown(value.text, reader)
    );
  if ("amount" in value) return displayMoney(value, locale);
  if ("day" in value)
    return new Date(value.day).toLocaleDateString(locale, { dateStyle: "long", timeZone: "UTC" });
  return shopTime(new Date(value.at), timeZone, locale);
}

// A visitor can name any locale, so there is a bound.
const MOST_FORMATS = 2000;
const formats = new Map<string, IntlMessageFormat>();

function formatOf(phrase: string, locale: string): IntlMessageFormat {
  const key = `${locale} ${phrase}`;
  const format =
    formats.get(key) ?? new IntlMessageFormat(phrase, locale, undefined, { ignoreTag: true });
  if (formats.size >= MOST_FORMATS) formats.clear();
  formats.set(key, format);
  return format;
}

function sentence({ code, values = {} }: Saying, reader: Reader): string {
  const format = formatOf(reader.catalogue[code], reader.locale);
  const filled = Object.entries(values).map(([name, value]) => [name, shown(value, reader)]);
  return String(format.format(Object.fromEntries(filled)));
}

/** The sentences, one after another. One that starts or ends with a line break keeps it. */
export function speak(says: Saying | Saying[], reader: Reader): string {
  return [says]
    .flat()
    .map((each) => sentence(each, reader))
    .reduce((text, next) => text + (text.endsWith("\n") || next[0] === "\n" ? "" : " ") + next, "")
    .trim();
}

export type Say = (what: Code | Saying | Saying[], values?: Saying["values"]) => string;

export function sayTo(reader: Reader): Say {
  return (what, values) => speak(typeof what === "string" ? saying(what, values) : what, reader);
}

/** A refusal that customers meet. Programs and staff get its message, which is English. */
export function refuseSaying(kind: RefusalKind, code: string, says: Saying | Saying[]): Refusal {
  return { ...refuse(kind, code, speak(says, ENGLISH)), says: [says].flat() };
}

/**
 * What a refusal says to a customer. One whose message was written for programs or staff is
 * translated by its code, as `refused.CODE`, and keeps its own detail in English.
 */
export function saysOf({ says, code, message }: Refusal): Saying[] {
  if (says) return says;
  const byCode = `refused.${code}`;
  if (!isCode(byCode)) return [verbatim(message)];
  return [verbatim({ text: saying(byCode), translations: { en: message } })];
}

export function refusalFor(reader: Reader, refusal: Refusal): Refusal {
  const { says: _spoken, ...rest } = refusal;
  return { ...rest, message: speak(saysOf(refusal), reader) };
}

export function isCode(code: string): code is Code {
  return Object.hasOwn(inEnglish, code);
}

export function moneyFor({ locale }: Reader, minor: bigint, currency: string): string {
  return displayMoney(toMoney(minor, currency), locale);
}
