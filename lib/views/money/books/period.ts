import { z } from "zod";
import { dayIn, startOfDay } from "@/lib/domain/days";
import { currency } from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { addDays } from "@/lib/domain/period";
import { ok, type Result, refuse } from "@/lib/domain/result";

/** Whole days of the shop's. Ledger entries are chosen by their day, all else by the instants. */
export interface Period {
  firstDay: string;
  lastDay: string;
  start: Date;
  /** The first moment after it. */
  end: Date;
  /** Null for every currency. */
  currency: string | null;
}

const day = z.iso
  .date('must be a date, such as "2026-12-01"')
  .refine((value) => /^(19[7-9]|2)/.test(value), "must be from 1970 to 2999");

const periodQuery = z.object({
  from: day.optional(),
  to: day.optional(),
  currency: currency.optional(),
});

/** With no dates, this month so far. */
export function readPeriod(query: unknown, now: Date, zone: string): Result<Period> {
  const parsed = parse(periodQuery, query);
  if (!parsed.ok) return parsed;
  const {
    to: lastDay = dayIn(now, zone),
    from: firstDay = `${lastDay.slice(0, 8)}01`,
    currency = null,
  } = parsed.value;
  if (firstDay > lastDay)
    return refuse("invalid", "invalid_period", "The period's first day is after its last.");
  return ok({
    firstDay,
    lastDay,
    start: startOfDay(firstDay, zone),
    end: startOfDay(addDays(lastDay, 1), zone),
    currency,
  });
}
