import { expect, test } from "vitest";
import { maskCardNumbers } from "./card-numbers";

test.each([
  ["4242424242424242", "[card ending 4242]"],
  ["Card 5555-5555-5555-4444 12 28, thanks", "Card [card ending 4444] 12 28, thanks"],
  ["Order 77 3782 822463 10005", "Order 77 [card ending 0005]"],
  ["Parcel 4242424242424241", "Parcel 4242424242424241"],
  ["Order 5123456789012", "Order 5123456789012"],
])("%j becomes %j", (text, masked) => {
  expect(maskCardNumbers(text)).toBe(masked);
});

test("every card in a megabyte of them is masked", () => {
  expect(maskCardNumbers("4242424242424242 ".repeat(60_000))).toBe(
    "[card ending 4242] ".repeat(60_000),
  );
});
