import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { IntlMessageFormat } from "intl-messageformat";
import { expect, onTestFinished, test } from "vitest";
import { refuse } from "@/lib/domain/result";
import { reasonSaid, ruleSaid } from "@/lib/domain/rule-wording";
import { amountSaid, refusalFor, saying, speak } from "@/lib/domain/saying";
import { readCatalogues, readerIn } from "./languages";
import { DEFAULT_SETTINGS } from "./settings/defaults";

type Part = { type: number; value?: string; options?: Record<string, { value: Part[] }> };

const LITERAL = 0;
const POUND = 7;

function partsOf(parts: Part[]): Part[] {
  return parts.flatMap((part) => [
    part,
    ...Object.values(part.options ?? {}).flatMap(({ value }) => partsOf(value)),
  ]);
}

function shapeOf(phrase: string, locale: string) {
  const format = new IntlMessageFormat(phrase, locale, undefined, { ignoreTag: true });
  const parts = partsOf(format.getAst() as Part[]);
  const named = parts.filter(({ type }) => type !== LITERAL && type !== POUND);
  return {
    arguments: [...new Set(named.map(({ value }) => value))].sort(),
    // An apostrophe before a brace quotes it, and the customer would read the brace.
    showsBrace: parts.some(({ type, value = "" }) => type === LITERAL && /[{}]/.test(value)),
  };
}

function shapesIn(file: string) {
  const phrases: Record<string, string> = JSON.parse(readFileSync(join("locales", file), "utf8"));
  return Object.fromEntries(
    Object.entries(phrases).map(([code, phrase]) => [code, shapeOf(phrase, file.slice(0, -5))]),
  );
}

test.each(readdirSync("locales"))("%s parses, with English's codes and arguments", (file) => {
  const shapes = shapesIn(file);
  expect(shapes).toEqual(shapesIn("en.json"));
  expect(Object.keys(shapes).filter((code) => shapes[code]?.showsBrace)).toEqual([]);
});

test("a further language is one file, and what it leaves out is said in English", () => {
  const folder = mkdtempSync(join(tmpdir(), "locales-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "it.json"), JSON.stringify({ "card.lowered": "Prima era {from}." }));
  const catalogue = readCatalogues(folder).get("it");
  const says = [saying("card.lowered", { from: amountSaid(1250n, "EUR") }), saying("card.demo")];
  expect(speak(says, { locale: "it", timeZone: "UTC", catalogue })).toBe(
    "Prima era 12,50\u00a0€. Demo payment: no money moved.",
  );
});

test("a reader gets their first language that the desk has, with its region, else the shop's", () => {
  const settings = { shop: { ...DEFAULT_SETTINGS.shop, locale: "es" } };
  expect(readerIn(settings, null, "ja", "fr-CA", "de").locale).toBe("fr-CA");
  expect(readerIn(settings, "ja").locale).toBe("es");
  expect(readerIn({ shop: { ...settings.shop, locale: "ja" } }).locale).toBe("en");
});

test("a built-in rule is translated only while the shop has not reworded it", () => {
  const german = readerIn(DEFAULT_SETTINGS, "de-AT");
  for (const rule of DEFAULT_SETTINGS.policy.rules) {
    expect(speak(ruleSaid(rule), german)).toBe(german.catalogue[`rule.${rule.reason}.text`]);
    expect(speak(reasonSaid(rule), german)).toBe(german.catalogue[`rule.${rule.reason}.name`]);
  }
  const reworded = { reason: "damaged", text: "Half back, {within} 7 days." };
  expect(speak(ruleSaid(reworded), german)).toBe(reworded.text);
  const translated = { ...reworded, translations: { de: { name: "Kaputt", text: "Die Hälfte." } } };
  expect(speak(ruleSaid(translated), german)).toBe("Die Hälfte.");
  expect(speak(reasonSaid({ reason: "damaged", rule: translated }), german)).toBe("Kaputt");
  expect(speak(ruleSaid(translated), readerIn(DEFAULT_SETTINGS, "fr"))).toBe(reworded.text);
});

test("a refusal keeps its English, and is translated by its code where it can be", () => {
  const messageIn = (locale: string, code: string) =>
    refusalFor(readerIn(DEFAULT_SETTINGS, locale), refuse("not_found", code, "No 7.")).message;
  expect(messageIn("en-GB", "order_not_found")).toBe("No 7.");
  expect(messageIn("es", "order_not_found")).toBe("Ese pedido no existe en su cuenta.");
  expect(messageIn("es", "some_other_code")).toBe("No 7.");
});
