import { expect, test, vi } from "vitest";
import { freeText } from "./fields";
import { parse } from "./parse";

test("nothing reads or rewrites text that is too long", () => {
  const rewrite = vi.fn((value: string) => value);
  const refusal = parse(freeText(20).overwrite(rewrite), "4242424242424242 ".repeat(2));
  expect(refusal).toMatchObject({ ok: false, message: "must be at most 20 characters" });
  expect(rewrite).not.toHaveBeenCalled();
});
