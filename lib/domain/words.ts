import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "./clock";

export function count(number: number, noun: string): string {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

/** "4 minutes", "3 hours", "12 days". */
export function span(durationMs: number): string {
  if (durationMs < MINUTE_MS) return "under a minute";
  if (durationMs < 3 * HOUR_MS) return count(Math.round(durationMs / MINUTE_MS), "minute");
  if (durationMs < 2 * DAY_MS) return count(Math.round(durationMs / HOUR_MS), "hour");
  return count(Math.floor(durationMs / DAY_MS), "day");
}

/** "40 ms", "9.5 s". */
export function elapsed(durationMs: number): string {
  if (durationMs < SECOND_MS) return `${Math.round(durationMs)} ms`;
  return `${(durationMs / SECOND_MS).toLocaleString("en", { maximumFractionDigits: 1 })} s`;
}

/** "wrong_item" as "Wrong item". */
export function label(code: string): string {
  return `${code.charAt(0).toUpperCase()}${code.slice(1).replaceAll("_", " ")}`;
}

export function clip(text: string, maxLength: number): string {
  return text.length <= maxLength ? text : `${text.slice(0, maxLength - 1).toWellFormed()}…`;
}

/** PostgreSQL stores neither a NUL nor half a surrogate pair. */
export function storable(text: string): string {
  return text.replaceAll("\0", "").toWellFormed();
}
