import { z } from "zod";
import type { Page } from "./page";
import { addDays, type Period } from "./period";

// Lists in the order of the desk's clock. An id cannot be their cursor: history can be written
// after the present.

export const PAGE_ROWS = 50;

const day = z.iso
  .date('must be a date, such as "2026-12-20"')
  .refine((value) => value >= "1970" && value < "3000", "must be between 1970 and 2999");

export const periodQuery = z
  .object({ from: day.optional(), to: day.optional() })
  .refine(({ from, to }) => !from || !to || from <= to, {
    path: ["to"],
    message: "must not be before the first day",
  });

/** The last row of the page before. */
export interface Cursor<Key> {
  at: Date;
  key: Key;
}

/** Stands in for the cursor on a first page. */
export const END_OF_TIME: Cursor<string> = { at: new Date("3000-01-01"), key: "" };

function cursorWith<Key>(
  keyPattern: string,
  toKey: (text: string) => Key,
): z.ZodType<Cursor<Key>, string> {
  return z
    .string()
    .regex(new RegExp(`^\\d{1,13}~${keyPattern}$`), "is not from this list")
    .transform((text) => ({
      at: new Date(Number.parseInt(text, 10)),
      key: toKey(text.slice(text.indexOf("~") + 1)),
    }));
}

export const idCursor = cursorWith(".{1,200}", String);
export const seqCursor = cursorWith("\\d{1,9}", Number);

/**
 * The times that a page may hold. The caller leaves out the rows at the cursor's own time that were
 * already shown.
 */
export function timesOf({ from, to, cursor }: Partial<Period> & { cursor?: Cursor<unknown> }): {
  gte?: Date;
  lt?: Date;
  lte?: Date;
} {
  return {
    gte: from ? new Date(from) : undefined,
    lt: to ? new Date(addDays(to, 1)) : undefined,
    lte: cursor?.at,
  };
}

/** `rows` holds one more than a page when another follows. */
export function timelinePage<Row, T>(
  rows: Row[],
  placeOf: (row: Row) => [Date, string | number],
  shape: (row: Row) => T,
): Page<T> {
  const last = rows.length > PAGE_ROWS ? rows[PAGE_ROWS - 1] : undefined;
  const place = last && placeOf(last);
  return {
    data: rows.slice(0, PAGE_ROWS).map(shape),
    next_cursor: place ? `${place[0].getTime()}~${place[1]}` : null,
  };
}
