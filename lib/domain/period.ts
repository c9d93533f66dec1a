import { DAY_MS, later, utcDay } from "./clock";

/** Whole UTC days, as "2026-12-20". Both ends are in it. */
export interface Period {
  from: string;
  to: string;
}

export function addDays(day: string, days: number): string {
  return utcDay(later(new Date(day), days * DAY_MS));
}

export function daysEnding(to: string, days: number): Period {
  return { from: addDays(to, 1 - days), to };
}

export function daysIn({ from, to }: Period): number {
  return (Date.parse(to) - Date.parse(from)) / DAY_MS + 1;
}

/** The last part may be shorter. */
export function splitPeriod(period: Period, daysEach: number): Period[] {
  const days = daysIn(period);
  return Array.from({ length: Math.ceil(days / daysEach) }, (_, part) => ({
    from: addDays(period.from, part * daysEach),
    to: addDays(period.from, Math.min((part + 1) * daysEach, days) - 1),
  }));
}

const DAY_FORMAT = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  year: "numeric",
  timeZone: "UTC",
});

/** "1 – 30 Dec 2026". */
export function displayPeriod({ from, to }: Period): string {
  return DAY_FORMAT.formatRange(new Date(from), new Date(to));
}
