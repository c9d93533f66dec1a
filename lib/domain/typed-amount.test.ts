import { expect, test } from "vitest";
import { readTypedAmount } from "./typed-amount";

test.each([
  ["£20", "GBP", "20.00"],
  ["20,50", "GBP", "20.50"],
  [" 20.5 gbp", "GBP", "20.50"],
  [".50", "GBP", "0.50"],
  ["1,234.50", "GBP", "1234.50"],
  ["1.234,50 €", "EUR", "1234.50"],
  ["1 234", "EUR", "1234.00"],
  ["₹1,23,456.00", "INR", "123456.00"],
  ["¥5,000", "JPY", "5000"],
])("%s in %s is read as %s", (typed, currency, amount) => {
  expect(readTypedAmount(typed, currency)).toEqual({ ok: true, value: amount });
});

test.each(["", "£", "$20", "-5", "20 quid", "1e3", "20.5055", "1,2,3", "20%"])(
  "%j is refused with an example",
  (typed) => {
    expect(readTypedAmount(typed, "GBP")).toMatchObject({
      message: expect.stringContaining("12.00"),
    });
  },
);

test("an amount with two readings is asked about", () => {
  expect(readTypedAmount("1,250", "GBP")).toMatchObject({
    message: expect.stringContaining("could be 1250 or 1.250"),
  });
});
