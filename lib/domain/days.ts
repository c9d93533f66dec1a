import { TZDate } from "@date-fns/tz";
import { later } from "./clock";
import { addDays } from "./period";

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat("en", { timeZone: name }));
  } catch {
    return false;
  }
}

/** The date on the shop's calendar, as "2026-12-20". */
export function dayIn(time: Date, timeZone: string): string {
  return new TZDate(time, timeZone).toISOString().slice(0, 10);
}

export function startOfDay(day: string, timeZone: string): Date {
  const [year = 0, month = 1, date = 1] = day.split("-").map(Number);
  return new Date(new TZDate(year, month - 1, date, timeZone).getTime());
}

/** Its last millisecond. */
export function endOfDay(day: string, timeZone: string): Date {
  return later(startOfDay(addDays(day, 1), timeZone), -1);
}

/** The time on the shop's clock, as "2026-12-20T15:00". */
export function clockIn(time: Date, timeZone: string): string {
  return new TZDate(time, timeZone).toISOString().slice(0, 16);
}

/** When the shop's clock shows "2026-12-20T15:00". */
export function timeOnClock(clock: string, timeZone: string): Date {
  const [year = 0, month = 1, date = 1, hour = 0, minute = 0] = clock.split(/[-T:]/).map(Number);
  return new Date(new TZDate(year, month - 1, date, hour, minute, timeZone).getTime());
}
