import { expect, test } from "vitest";
import { maskCardNumbers } from "./card-numbers";

test.each([
  ["4242424242424242", "[card ending 4242]"],
  ["Card 5555-5555-5555-4444 12 28, thanks", "Card [card ending 4444] 12 28, thanks"],
  ["Order 77 3782 822463 10005", "Order 77 [card ending 0005]"],
  ["Parcel 4242424242424241", "Parcel 4242424242424241"],
  ["Order 5123456789012", "Order 5123456789012"],
  ["3530111333300000 or 30569309025904", "[card ending 0000] or [card ending 5904]"],
  ["2223 0031 2200 3222", "[card ending 3222]"],
  ["6205500000000000004", "[card ending 0004]"],
  ["203-4812907-5512307 4242 4242 4242 4242", "203-4812907-5512307 [card ending 4242]"],
])("%j becomes %j", (text, masked) => {
  expect(maskCardNumbers(text)).toBe(masked);
});

test("IMEIs and Amazon's order ids are kept, whatever digit comes with them", () => {
  for (const digit of "0123456789")
    for (const text of [
      `IMEI 356938035643809 ${digit}`,
      `${digit} 490154203237518`,
      `203-4812907-551230${digit}`,
      `404-3612907-551230${digit} 12`,
    ])
      expect(maskCardNumbers(text)).toBe(text);
});

test("every card in a megabyte of them is masked", () => {
  expect(maskCardNumbers("4242424242424242 ".repeat(60_000))).toBe(
    "[card ending 4242] ".repeat(60_000),
  );
});
