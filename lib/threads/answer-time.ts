import type { Settings } from "@/lib/desk/settings/schema";
import {
  answerDue,
  type OpeningHours,
  readHours,
  WEEKDAYS,
  type Weekday,
} from "@/lib/domain/opening-hours";
import { type Saying, saying } from "@/lib/domain/saying";

/** Days in a row with the same hours are said together. */
function stretchesOf(hours: OpeningHours): Saying[] {
  const stretches: { first: Weekday; last: Weekday; times: string | null }[] = [];
  for (const day of WEEKDAYS) {
    const open = readHours(hours[day] ?? "");
    const times = open && `${open.from}–${open.to}`;
    const before = stretches.at(-1);
    if (before?.times === times) before.last = day;
    else stretches.push({ first: day, last: day, times });
  }
  const named = (day: Weekday): Saying => saying("hours.weekday", { day });
  return stretches.flatMap(({ first, last, times }) => {
    if (!times) return [];
    return first === last
      ? saying("hours.day", { day: named(first), times })
      : saying("hours.days", { first: named(first), last: named(last), times });
  });
}

/** For a customer who now waits for staff: when they work, and when to expect their answer. */
export function answerTime({ shop, inbox }: Settings, now: Date): Saying[] {
  const hours = inbox.answer_hours ?? inbox.overdue_hours;
  const due = answerDue(shop.opening_hours, hours, now, shop.time_zone);
  if (!due) return [saying("hours.answer_within", { hours })];
  return [
    saying("hours.open", { hours: stretchesOf(shop.opening_hours) }),
    saying("hours.answer_by", { time: { at: due.toISOString() } }),
  ];
}
