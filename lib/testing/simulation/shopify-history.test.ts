import { expect, test } from "vitest";
import { runSeeds } from "./run-seeds";
import { simulate } from "./simulate";

const from = (first, length) => Array.from({ length }, (_, n) => first + n);

test("a few histories over Shopify break no promise, and a seed replays step for step", async () => {
  const outcomes = [];
  for await (const one of runSeeds([...from(1, 8), 1], process.env.TEST_DATABASE_URL, "shopify"))
    outcomes.push(one);
  expect(outcomes.flatMap(({ broken }) => broken)).toEqual([]);
  expect(outcomes.some(({ tally }) => tally.paid > 0)).toBe(true);
  expect(outcomes.at(-1).story).toEqual(outcomes[0].story);
}, 300_000);

test.each([
  ["shopify-key", 1, "nothing is paid twice"],
  ["shopify-failed-part", 3, "the ledger equals what customers received"],
])(
  "without the guard %s, a history from seed %i on breaks the promise: %s",
  async (without, seed, promise) => {
    const failure = await simulate({
      seeds: from(seed, 300),
      processes: 1,
      over: "shopify",
      without,
    });
    expect(failure?.broken).toContain(promise);
  },
  600_000,
);
