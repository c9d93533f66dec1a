import { expect, test } from "vitest";
import { brandOf } from "./brand";

// By WCAG's formula white has 4.61 on #757575 against black's 4.56, and 4.54 on #767676 against
// black's 4.62.
test.each([
  ["#000000", "#ffffff"],
  ["#0000ff", "#ffffff"],
  ["#757575", "#ffffff"],
  ["#767676", "#000000"],
  ["#FF0000", "#000000"],
  ["#ffe600", "#000000"],
])("text on %s is %s, whichever reads better", (colour, ink) => {
  expect(brandOf({ name: "Sample shop", colour }).ink).toBe(ink);
});
