import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { readHours } from "@/lib/domain/opening-hours";
import { ENGLISH, speak } from "@/lib/domain/saying";
import { answerTime } from "./answer-time";

const DAY = "09:00-17:00";
const opening_hours = { mon: DAY, tue: DAY, wed: DAY, thu: DAY, fri: DAY, sat: "10-12" };
const SHOP = mergePatch(DEFAULT_SETTINGS, {
  shop: { time_zone: "America/New_York", opening_hours },
  inbox: { answer_hours: 3 },
});

test.each([
  ["while open", "2026-12-21T15:00:00Z", "2026-12-21T18:00:00.000Z"],
  ["before opening", "2026-12-21T08:00:00Z", "2026-12-21T17:00:00.000Z"],
  ["in time for closing", "2026-12-21T19:00:00Z", "2026-12-21T22:00:00.000Z"],
  ["late on Friday", "2026-12-18T21:00:00Z", "2026-12-19T17:00:00.000Z"],
  ["on Sunday", "2026-12-20T15:00:00Z", "2026-12-21T17:00:00.000Z"],
])("a message %s is promised an answer while the shop is open", (_when, now, at) => {
  const [hours, due] = answerTime(SHOP, new Date(now));
  expect(speak(hours, ENGLISH)).toBe(
    "Our opening hours are Monday to Friday 09:00–17:00 and Saturday 10:00–12:00.",
  );
  expect(due.values.time).toEqual({ at });
});

test.each(["17:00-09:00", "9-25", "9:75-17", "all day"])("%j is no opening time", (written) => {
  expect(readHours(written)).toBeNull();
});
