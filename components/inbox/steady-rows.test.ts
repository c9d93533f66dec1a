import { expect, test } from "vitest";
import { keepPlaces, nextToDecide } from "./steady-rows";

const row = (id, more = {}) => ({
  id,
  kind: "refund",
  refundId: `refund-${id}`,
  at: "2026-12-20",
  outcome: null,
  forMe: true,
  ...more,
});
const after = (shown, rows, more = {}) =>
  keepPlaces(shown, { rows, complete: true, newestFirst: false, ...more });
const picture = (rows) => rows.map(({ key, gone }) => (gone ? `(${key})` : key)).join(" ");

test("a row keeps its place when one above it leaves or an older one arrives", () => {
  const shown = after([], [row("b"), row("c")]);
  expect(picture(after(shown, [row("a"), row("c")]))).toBe("(b) c a");
});

test("an undone approval takes its old row", () => {
  const decided = after(after([], [row("a"), row("b")]), [row("b")]);
  expect(after(decided, [row("a"), row("b")])).toMatchObject([
    { key: "a", id: "a", gone: false },
    { key: "b" },
  ]);
});

test("a row that is only pushed onto the next page is not marked as gone", () => {
  expect(
    picture(after(after([], [row("b"), row("c")]), [row("a"), row("b")], { complete: false })),
  ).toBe("b c a");
  expect(
    picture(
      after(after([], [row("b"), row("a")]), [row("c"), row("b")], {
        complete: false,
        newestFirst: true,
      }),
    ),
  ).toBe("b a c");
});

test("the next case is one that this person can decide, going round to the top", () => {
  const rows = after(
    after(
      [],
      ["a", "b", "c", "d"].map((id) => row(id)),
    ),
    [row("a"), row("b"), row("d", { forMe: false })],
  );
  expect(nextToDecide(rows, "b").key).toBe("a");
  expect(nextToDecide(rows.slice(1), "b")).toBeUndefined();
});
