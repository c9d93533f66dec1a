import type { Tx } from "@/lib/db/types";
import { sum } from "@/lib/domain/decimal";
import type { Period } from "@/lib/domain/period";

/** Of conversations in which the customer wrote. Those in `_ms` are tallied by band of the wait. */
export const CONTACT_MEASURES = ["contact", "settled", "answer_ms", "person_ms"] as const;

/** Of cases with a paid refund. `goodwill` is by its reason, and totals minor units. */
export const CASE_MEASURES = ["payment_ms", "reason", "product", "goodwill"] as const;

/**
 * What the triggers count. Ended runs count on the day that they were asked for, and total their
 * cost.
 * - `spend`: runs, as `exact` or `estimated`. `stop` and `mode`: runs, by that. `first_run`: those
 * that open a conversation.
 * - `run_cost`: runs that called a model, by band of cost. `decision_ms`: decided refunds, by band
 * of their wait.
 * - `payment` and `reversal`: ledger entries by refund reason, in minor units.
 * - `ordered`: orders. `sold`: orders, by each product that they hold.
 * - The rest add up the rows of `Counted`: see `CONTACT_MEASURES` and `CASE_MEASURES`.
 */
export type Measure =
  | "spend"
  | "stop"
  | "mode"
  | "first_run"
  | "run_cost"
  | "decision_ms"
  | "payment"
  | "reversal"
  | "ordered"
  | "sold"
  | (typeof CONTACT_MEASURES)[number]
  | (typeof CASE_MEASURES)[number];

export interface Sum {
  count: number;
  total: bigint;
}

export interface Tally extends Sum {
  measure: Measure;
  /** Only `spend` is kept apart by day. */
  day: string | null;
  currency: string;
  /** A scripted model's runs, or demo payments. */
  sample: boolean;
  label: string;
}

/** One statement, so the figures agree with each other whatever is folded meanwhile. */
export async function readTallies(
  tx: Tx,
  measures: Measure[],
  { from, to }: Period,
  labels: string[] | null = null,
): Promise<Tally[]> {
  const rows = await tx.$queryRaw<(Omit<Tally, "total"> & { total: string })[]>`
    SELECT measure, day::text, currency, sample, label, count::int, total::text FROM (
      SELECT measure, CASE WHEN measure = 'spend' THEN day END AS day, currency, sample, label,
        sum(count) AS count, sum(total) AS total
      FROM (
        SELECT measure, day, currency, sample, label, count, total FROM "Tally"
        UNION ALL
        SELECT measure, day, currency, sample, label, count, total FROM "TallyChange"
      ) AS tallies
      WHERE measure = ANY (${measures}::text[]) AND day BETWEEN ${from}::text::date
        AND ${to}::text::date AND (${labels}::text[] IS NULL OR label = ANY (${labels}::text[]))
      GROUP BY 1, 2, 3, 4, 5
    ) AS sums WHERE count > 0`;
  return rows.map((row) => ({ ...row, total: BigInt(row.total) }));
}

export function addUp(tallies: Sum[]): Sum {
  return {
    count: tallies.reduce((all, { count }) => all + count, 0),
    total: sum(tallies.map(({ total }) => total)),
  };
}

export function only(tallies: Tally[], ...measures: Measure[]): Tally[] {
  return tallies.filter(({ measure }) => measures.includes(measure));
}

/** In the order of the keys. */
export function groupBy(tallies: Tally[], keyOf: (tally: Tally) => string): [Tally, ...Tally[]][] {
  const groups = new Map<string, [Tally, ...Tally[]]>();
  for (const tally of tallies) {
    const group = groups.get(keyOf(tally));
    if (group) group.push(tally);
    else groups.set(keyOf(tally), [tally]);
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

/**
 * The groups whose totals may be added: one currency, and sample money apart from real money, which
 * comes first.
 */
export function byKindOfMoney(tallies: Tally[]): [Tally, ...Tally[]][] {
  return groupBy(tallies, ({ sample, currency }) => `${sample} ${currency}`);
}
