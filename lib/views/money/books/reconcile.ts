import type { Desk } from "@/lib/desk/desk";
import { deskLines, isDifference, type Line, outsideLines } from "./lines";
import type { Period } from "./period";
import { type ProviderRecord, readRecords } from "./provider-record";

/** The desk's refunds through one provider, against its record. */
export interface Comparison extends Pick<ProviderRecord, "label" | "unread"> {
  matched: number;
  /** Refunds of the desk's that could not be compared. */
  unchecked: number;
  differenceCount: number;
  /** The first of them; the export has all. */
  differences: Line[];
}

export interface Reconciliation {
  comparisons: Comparison[];
  latest: Line[];
}

const MAX_CALLS = 50;
const DIFFERENCES_SHOWN = 200;
export const LINES_SHOWN = 50;

async function compare({ db }: Desk, period: Period, record: ProviderRecord): Promise<Comparison> {
  const { name, label, unread } = record;
  const found: Comparison = {
    label,
    unread,
    matched: 0,
    unchecked: 0,
    differenceCount: 0,
    differences: [],
  };
  if (unread) return found;
  for (const lines of [deskLines(db, period, [record], name), outsideLines(db, period, record)]) {
    for await (const line of lines) {
      if (line.match === "matched") found.matched++;
      if (line.match === "not_checked") found.unchecked++;
      if (isDifference(line) && ++found.differenceCount <= DIFFERENCES_SHOWN)
        found.differences.push(line);
    }
  }
  return found;
}

/** Compares the period's refunds with each provider's record as it is now. It changes nothing. */
export async function reconcile(desk: Desk, period: Period): Promise<Reconciliation> {
  const records = await readRecords(desk, period, MAX_CALLS);
  const latest: Line[] = [];
  for await (const line of deskLines(desk.db, period, records)) {
    if (latest.push(line) === LINES_SHOWN) break;
  }
  const comparisons = await Promise.all(records.map((record) => compare(desk, period, record)));
  return { comparisons, latest };
}
