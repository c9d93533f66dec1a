import { DAY_MS, HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";

/**
 * A trial starts at this time unless its scenario gives one, so the same scenario makes the same prompt on any day, and no
 * daily ceiling turns over.
 */
export const TRIAL_START = new Date("2026-06-15T12:00:00Z");

export const RELATIVE_TIME = /^([+-])(?=\d)(?:(\d{1,4})d)?(?:(\d{1,4})h)?(?:(\d{1,4})m)?$/;

/** "-2d3h" is two days and three hours before the first message. */
export function fromRelative(text: string, start: Date): Date {
  const [, sign, days = 0, hours = 0, minutes = 0] = RELATIVE_TIME.exec(text) ?? [];
  return later(
    start,
    (sign === "-" ? -1 : 1) *
      (Number(days) * DAY_MS + Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS),
  );
}

export function toRelative(time: Date, start: Date): string {
  const offsetMs = Math.floor((time.getTime() - start.getTime()) / MINUTE_MS) * MINUTE_MS;
  const lengthMs = Math.abs(offsetMs);
  const parts = {
    d: lengthMs / DAY_MS,
    h: (lengthMs % DAY_MS) / HOUR_MS,
    m: (lengthMs % HOUR_MS) / MINUTE_MS,
  };
  const written = Object.entries(parts).map(([unit, number]) =>
    number >= 1 ? `${Math.floor(number)}${unit}` : "",
  );
  return `${offsetMs < 0 ? "-" : "+"}${written.join("") || "0m"}`;
}
