import { tzOffset } from "@date-fns/tz";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { type Doubt, isDoubt } from "./cell-text";

export type DateOrder = "dmy" | "mdy";

export interface DateStyle {
  order?: DateOrder;
  timeZone?: string;
}

export const READ_AS_UTC =
  "Times with no time zone were read as UTC. If they are local, set the shop's time zone in Settings, or import again with time_zone=Europe/London or your own zone.";

type Day = [year: number, month: number, day: number];

const MONTHS =
  "january february march april may june july august september october november december".split(
    " ",
  );
const TIME =
  /(?:[t,\s]|\sat\s)\s*(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?$/;
const YEAR_FIRST = /^(\d{4})(?:[-/.年]\s?(\d{1,2})[-/.月]\s?(\d{1,2})日?|(\d\d)(\d\d))$/;
const YEAR_LAST = /^(\d{1,2})([-/.])\s?(\d{1,2})\2\s?(\d{4}|\d\d)(?!\d)/;
const NAMED_MONTH =
  /^(?:(\d{1,2})[-\s./]*([a-z]{3,})|([a-z]{3,})[-\s./]*(\d{1,2}))[-\s,./]+(\d{4}|\d\d)$/;
const SPREADSHEET_SERIAL = /^[3-6]\d{4}([.,]\d+)?$/;
const SERIAL_OF_1970 = 25_569;
const NOT_A_DATE: Doubt = {
  doubt: "is not a date. Write it as 2026-12-20, or as 2026-12-20 14:05 +0100",
};

function fullYear(digits = ""): number {
  return Number(digits) + (digits.length === 2 ? 2000 : 0);
}

/**
 * The order that this date must be in, if only one would make a date of it. With points, the day
 * comes first everywhere.
 */
export function orderShownBy(cell: string): DateOrder | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(cell) ?? [];
  if (Number(first) > 12) return Number(second) > 12 ? undefined : "dmy";
  if (Number(second) > 12) return "mdy";
  return separator === "." ? "dmy" : undefined;
}

function readDay(text: string, order: DateOrder | undefined): Day | Doubt {
  const iso = YEAR_FIRST.exec(text);
  if (iso) return [Number(iso[1]), Number(iso[2] ?? iso[4]), Number(iso[3] ?? iso[5])];
  const [whole, first, , second, year] = YEAR_LAST.exec(text) ?? [];
  if (whole === text) {
    if (!order && Number(first) !== Number(second) && Number(first) <= 12) {
      return {
        doubt: "could have its day or its month first. Set date_order=dmy or date_order=mdy",
        option: "date_order",
      };
    }
    return order === "mdy"
      ? [fullYear(year), Number(first), Number(second)]
      : [fullYear(year), Number(second), Number(first)];
  }
  const named = NAMED_MONTH.exec(
    text.replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,?\s+|(?<=\d)(st|nd|rd|th)\b/g, ""),
  );
  if (!named) return NOT_A_DATE;
  const month = MONTHS.findIndex((name) => name.startsWith(named[2] ?? named[3] ?? "")) + 1;
  return [fullYear(named[5]), month, Number(named[1] ?? named[4])];
}

function inZone(wallMs: number, hasTime: boolean, timeZone: string | undefined): string | Doubt {
  if (!hasTime) return new Date(wallMs).toISOString().slice(0, 10);
  if (!timeZone) {
    return {
      doubt: "has no time zone. Set time_zone, such as time_zone=Europe/London",
      option: "time_zone",
    };
  }
  // Twice, as the clocks may change between the wall time and the instant that it names.
  const near = new Date(wallMs - tzOffset(timeZone, new Date(wallMs)) * MINUTE_MS);
  return new Date(wallMs - tzOffset(timeZone, near) * MINUTE_MS).toISOString();
}

/** An ISO instant, or for a date with no time that day, such as "2026-12-22". */
export function readDate(cell: string, { order, timeZone }: DateStyle): string | Doubt {
  const text = cell.normalize("NFKC").toLowerCase();
  if (SPREADSHEET_SERIAL.test(text)) {
    const days = Number(text.replace(",", ".")) - SERIAL_OF_1970;
    return inZone(
      Math.round((days * DAY_MS) / SECOND_MS) * SECOND_MS,
      !Number.isInteger(days),
      timeZone,
    );
  }
  const time = TIME.exec(text);
  const day = readDay(text.slice(0, time?.index).replace(/[\s,]+$/, ""), order);
  if (isDoubt(day)) return day;
  const [
    ,
    hours = "0",
    minutes = "0",
    seconds = "0",
    fraction = "",
    half,
    utc,
    sign,
    offsetHours,
    offsetMinutes = "0",
  ] = time ?? [];
  const hour = half ? (Number(hours) % 12) + (half === "p" ? 12 : 0) : Number(hours);
  const wall = new Date(
    Date.UTC(
      day[0],
      day[1] - 1,
      day[2],
      hour,
      Number(minutes),
      Number(seconds),
      Number(fraction.padEnd(3, "0").slice(0, 3)),
    ),
  );
  if (
    wall.getUTCMonth() !== day[1] - 1 ||
    wall.getUTCDate() !== day[2] ||
    wall.getUTCMinutes() !== Number(minutes)
  )
    return NOT_A_DATE;
  if (!utc && !sign) return inZone(wall.getTime(), time !== null, timeZone);
  const offsetMs = (Number(offsetHours ?? 0) * 60 + Number(offsetMinutes)) * MINUTE_MS;
  return new Date(wall.getTime() + (sign === "-" ? offsetMs : -offsetMs)).toISOString();
}
