import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAmount, parseAmount } from "@/lib/domain/money";
import { readNumber, toFigure } from "./numbers";

const read = (cell: string) => readNumber(toFigure(cell)?.digits ?? "x", undefined);

test("an amount reads back exactly, however a locale writes it", () => {
  const locales = fc.constantFrom("en-US", "en-IN", "de-DE", "de-CH", "fr-FR", "sv-SE", "pt-BR");
  fc.assert(
    fc.property(
      fc.bigInt(0n, 10n ** 14n),
      locales,
      fc.constantFrom("USD", "EUR", "INR", "SEK"),
      (minor, locale, currency) => {
        const cell = new Intl.NumberFormat(locale, { style: "currency", currency }).format(
          formatAmount(minor, currency) as never,
        );
        expect(parseAmount(String(read(cell)), currency)).toBe(minor);
      },
    ),
  );
});

test.each([
  ["1.24000E+03", "1240"],
  ["5E-02", "0.05"],
  ["Rs. 349", "349"],
  ["$ -", "0"],
  ["0,125", "0.125"],
])("%s is %s", (cell, number) => {
  expect(read(cell)).toBe(number);
});

test.each(["1,234", "1.234", "1.2.3", "12 34", "10%", "5k", "about 5", "#DIV/0!"])(
  "%s is not guessed at",
  (cell) => {
    expect(read(cell)).toHaveProperty("doubt");
  },
);
