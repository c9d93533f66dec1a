import { expect, test } from "vitest";
import { runSeeds } from "./run-seeds";
import { simulate } from "./simulate";

const upTo = (last) => Array.from({ length: last }, (_, n) => n + 1);

async function play(seeds, serverUrl = process.env.TEST_DATABASE_URL) {
  const outcomes = [];
  for await (const outcome of runSeeds(seeds, serverUrl)) outcomes.push(outcome);
  return outcomes;
}

test("a quick set of histories breaks no promise, and exercises every kind of ending", async () => {
  const outcomes = await play(upTo(40));
  expect(
    outcomes
      .filter(({ broken }) => broken.length > 0)
      .map(({ seed, broken }) => ({ seed, broken })),
  ).toEqual([]);
  for (const name of Object.keys(outcomes[0].tally))
    expect(
      outcomes.some(({ tally }) => tally[name] > 0),
      name,
    ).toBe(true);
}, 300_000);

test("a seed replays step for step, whatever ran before it and on either database", async () => {
  const [first, second] = await play([5, 21]);
  expect(await play([21, 5], "")).toEqual([second, first]);
  expect(first.story).not.toEqual(second.story);
});

// The seed that last caught it goes first, to be quick. A change to the code may need another.
test.each([
  ["stored-key", 115, "nothing is paid twice"],
  ["unknown-keeps-hold", 13, "the ledger equals what customers received"],
  ["second-approver", 21, "nothing is paid unapproved"],
  ["line-identity", 1, "no item is repaid twice unless a person chose to"],
  ["older-export", 172, "an old export undoes nothing"],
  ["match-own-refunds", 1, "nothing due is lost"],
  ["reopen-approval", 9, "no item is repaid twice unless a person chose to"],
  ["failed-payout-facts", 105, "no item is repaid twice unless a person chose to"],
  ["booking-day", 2, "closed months stand still"],
])(
  "without the guard %s, a history from seed %i on breaks the promise: %s",
  async (without, seed, promise) => {
    const seeds = upTo(1000).map((n) => seed + n - 1);
    expect((await simulate({ seeds, processes: 1, without }))?.broken).toContain(promise);
  },
  600_000,
);
