import { isDeepStrictEqual } from "node:util";
import type { Desk } from "@/lib/desk/desk";
import { sum } from "@/lib/domain/decimal";
import { must } from "@/lib/domain/result";
import { readPeriod } from "@/lib/views/money/books/period";
import { totalsOf } from "@/lib/views/money/books/totals";
import { ledgerCsvRows } from "@/lib/views/money/ledger";
import type { World } from "./world";

export const MONTH_END = new Date("2026-02-01T00:00:00Z");

async function readMonth({ db }: Desk): Promise<unknown> {
  const month = { from: "2026-01-01", to: "2026-01-31" };
  const rows: string[][] = [];
  for await (const row of ledgerCsvRows(db, month)) rows.push(row);
  const totals = await totalsOf(db, must(readPeriod(month, MONTH_END, "UTC")));
  return [rows, sum(totals.map(({ paidMinor }) => paidMinor))];
}

/** The bookkeeper takes a copy of the month's books as soon as it has ended. */
export async function closeMonth(world: World): Promise<void> {
  if (world.closedMonth || world.desk.clock.now() < MONTH_END) return;
  world.closedMonth = await readMonth(world.desk);
  world.story.push("the month is closed");
}

export async function monthMoved({ closedMonth, desk }: World): Promise<boolean> {
  return Boolean(closedMonth) && !isDeepStrictEqual(closedMonth, await readMonth(desk));
}
