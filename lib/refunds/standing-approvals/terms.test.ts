import { expect, test } from "vitest";
import { capsWarning } from "./terms";

test("a cap for each refund that a lower total overrules gets a warning", () => {
  const caps = { currency: "GBP", refund: "500", customer: "600", day: "500" };
  expect(capsWarning(caps)).toBeNull();
  expect(capsWarning({ ...caps, day: "5" })).toContain("each day only £5.00");
  expect(capsWarning({ ...caps, customer: "4", day: "5" })).toContain("each customer only £4.00");
});
