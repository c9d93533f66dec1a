import type { Desk } from "@/lib/desk/desk";
import { deskLines, isDifference, type Line, outsideLines } from "./lines";
import type { Period } from "./period";
import { readStripeRecord } from "./stripe-record";

export interface Reconciliation {
  /** Why Stripe's record could not be read. */
  unread: string | null;
  matched: number;
  /** Stripe refunds of the desk's that could not be compared. */
  unchecked: number;
  differenceCount: number;
  /** The first of each; the export has all. */
  differences: Line[];
  latest: Line[];
}

const MAX_CALLS = 50;
const DIFFERENCES_SHOWN = 200;
export const LINES_SHOWN = 50;

/**
 * Compares every Stripe refund of the period with Stripe's record as it is now. It changes nothing.
 */
export async function reconcile(desk: Desk, period: Period): Promise<Reconciliation> {
  const record = await readStripeRecord(desk, period, MAX_CALLS);
  const found: Reconciliation = {
    unread: record.unread,
    matched: 0,
    unchecked: 0,
    differenceCount: 0,
    differences: [],
    latest: [],
  };
  for await (const line of deskLines(desk.db, period, record)) {
    if (found.latest.push(line) === LINES_SHOWN) break;
  }
  if (record.unread) return found;
  for (const lines of [
    deskLines(desk.db, period, record, "stripe"),
    outsideLines(desk.db, period, record),
  ]) {
    for await (const line of lines) {
      if (line.match === "matched") found.matched++;
      if (line.match === "not_checked") found.unchecked++;
      if (isDifference(line) && ++found.differenceCount <= DIFFERENCES_SHOWN)
        found.differences.push(line);
    }
  }
  return found;
}
