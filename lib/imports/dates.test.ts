import { expect, test } from "vitest";
import { readDate } from "./dates";

test.each([
  ["2026-03-09 14:05:00 -0500", "2026-03-09T19:05:00Z"],
  ["2026-03-09T14:05:00.250+05:30", "2026-03-09T08:35:00.250Z"],
  ["Mon, 09 Mar 2026 14:05:00 GMT", "2026-03-09T14:05:00Z"],
  ["March 9th, 2026 at 12:05 a.m.", "2026-03-09T04:05:00Z"],
  ["9-Mar-26 2:05 PM", "2026-03-09T18:05:00Z"],
  ["9/3/26", "2026-03-09"],
  ["2026/03/08 03:30", "2026-03-08T07:30:00Z"],
  ["46090.5", "2026-03-09T16:00:00Z"],
])("%s is %s, for a day-first file from New York", (cell, instant) => {
  expect(readDate(cell, { order: "dmy", timeZone: "America/New_York" })).toBe(
    instant.includes("T") ? new Date(instant).toISOString() : instant,
  );
});

test.each(["2026-02-30", "03/25/2026", "2026-03-09 25:00Z", "9 Smarch 2026", "soon"])(
  "%s is never rolled over into a date",
  (cell) => {
    expect(readDate(cell, { order: "dmy" })).toMatchObject({
      doubt: expect.stringContaining("is not a date"),
    });
  },
);
