import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "./decimal";
import { allocate, formatAmount, parseAmount } from "./money";

const SEEDED = { seed: 1, numRuns: 300 };
const minor = fc.bigInt({ min: 0n, max: 10n ** 15n });

test("an amount survives being written and read, in any currency", () => {
  fc.assert(
    fc.property(
      minor,
      fc.constantFrom("GBP", "JPY", "KWD"),
      (amount, currency) => parseAmount(formatAmount(amount, currency), currency) === amount,
    ),
    SEEDED,
  );
});

test.each([
  ["1.005", "GBP"],
  ["1.5", "JPY"],
  ["-1", "GBP"],
  ["1e3", "GBP"],
  ["1,00", "EUR"],
  ["", "GBP"],
])("%j is no amount in %s", (text, currency) => {
  expect(parseAmount(text, currency)).toBeNull();
});

test("shares sum to the total, and none is a whole unit from its exact part", () => {
  fc.assert(
    fc.property(
      minor,
      fc.array(fc.bigInt({ min: 1n, max: 10n ** 9n }), { minLength: 1 }),
      (total, weights) => {
        const shares = allocate(total, weights);
        expect(sum(shares)).toBe(total);
        for (const [index, share] of shares.entries())
          expect([0n, 1n]).toContain(share - (total * weights[index]) / sum(weights));
      },
    ),
    SEEDED,
  );
});
