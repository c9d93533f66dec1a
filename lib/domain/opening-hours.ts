import { HOUR_MS, later } from "./clock";
import { dayIn, timeOnClock } from "./days";
import { addDays } from "./period";

export const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;

export type Weekday = (typeof WEEKDAYS)[number];

/** Such as "09:00-17:00", on the shop's clock. Null on a day when it is closed. */
export type OpeningHours = Record<Weekday, string | null>;

const TIME = String.raw`(\d{1,2})(?:[:.]([0-5]\d))?`;
const HOURS = new RegExp(`^${TIME} ?[-–] ?${TIME}$`);

/** "9-17:30" as "09:00" and "17:30". Null unless they are two times of one day, in order. */
export function readHours(written: string): { from: string; to: string } | null {
  const found = HOURS.exec(written);
  if (!found) return null;
  const clock = (at: number): string => `${found[at]?.padStart(2, "0")}:${found[at + 1] ?? "00"}`;
  const [from, to] = [clock(1), clock(3)];
  return from < to && to <= "24:00" ? { from, to } : null;
}

/** What is left of the opening that `time` falls in, or else the next one. */
function nextOpening(
  hours: OpeningHours,
  time: Date,
  timeZone: string,
): { from: Date; to: Date } | null {
  for (let ahead = 0; ahead <= WEEKDAYS.length; ahead += 1) {
    const day = addDays(dayIn(time, timeZone), ahead);
    const weekday = WEEKDAYS.at(new Date(day).getUTCDay() - 1) as Weekday;
    const open = readHours(hours[weekday] ?? "");
    if (!open) continue;
    const from = timeOnClock(`${day}T${open.from}`, timeZone);
    const to = timeOnClock(`${day}T${open.to}`, timeZone);
    if (to > time) return { from: from > time ? from : time, to };
  }
  return null;
}

/**
 * The wait starts when the shop is next open. One that ends after closing starts again with the
 * next opening, and ends within it. Null when the shop has given no hours.
 */
export function answerDue(
  hours: OpeningHours,
  waitHours: number,
  now: Date,
  timeZone: string,
): Date | null {
  const first = nextOpening(hours, now, timeZone);
  if (!first) return null;
  const waitMs = waitHours * HOUR_MS;
  const due = later(first.from, waitMs);
  const then = nextOpening(hours, later(due, -1), timeZone);
  if (!then || then.from < due) return due;
  return new Date(Math.min(+then.from + waitMs, +then.to));
}
