import type { Tx } from "@/lib/db/types";
import type { Period } from "./period";

/** What happened in the period, in one currency. These are the sums of the export's columns. */
export interface Totals {
  currency: string;
  approvedMinor: bigint;
  /** The ledger's net. */
  paidMinor: bigint;
  /** By how much the sum of unfinished payouts grew. */
  inFlightMinor: bigint;
  failedMinor: bigint;
  /** What these refunds say is paid, beyond all that the ledger has booked for them. */
  unexplainedMinor: bigint;
}

/** Reads every refund of the period: the check is worth nothing on totals that were kept ahead. */
export function totalsOf(tx: Tx, period: Period): Promise<Totals[]> {
  const { start, end, firstDay, lastDay, currency } = period;
  return tx.$queryRaw<Totals[]>`
    WITH counted AS NOT MATERIALIZED (
      SELECT id, currency, status, "amountMinor", "failedAt", "decidedAt", "createdAt" FROM "Refund"
      WHERE (${currency}::text IS NULL OR currency = ${currency})
        AND status IN ('approved', 'paying', 'unknown', 'paid', 'failed')
    ), decided AS MATERIALIZED (
      SELECT * FROM counted WHERE "decidedAt" >= ${start} AND "decidedAt" < ${end} AND "createdAt" < ${end}
    ), touched AS MATERIALIZED (
      TABLE decided
      UNION ALL SELECT * FROM counted WHERE id = ANY (ARRAY(
        SELECT id FROM (
          SELECT id FROM "Refund" WHERE "failedAt" >= ${start} AND "failedAt" < ${end}
          UNION ALL SELECT "refundId" FROM "LedgerEntry" WHERE day BETWEEN ${firstDay} AND ${lastDay}) AS ended
        EXCEPT SELECT id FROM decided))
    ), booked AS (
      SELECT touched.currency, sum(l."amountMinor") AS ever,
        sum(l."amountMinor") FILTER (WHERE day BETWEEN ${firstDay} AND ${lastDay}) AS here
      FROM touched JOIN "LedgerEntry" l ON l."refundId" = touched.id GROUP BY 1
    ), moved AS (
      SELECT currency,
        coalesce(sum("amountMinor") FILTER (WHERE greatest("decidedAt", "createdAt") >= ${start}
          AND greatest("decidedAt", "createdAt") < ${end}), 0) AS approved,
        coalesce(sum("amountMinor") FILTER (WHERE "failedAt" >= ${start} AND "failedAt" < ${end}), 0) AS failed,
        coalesce(sum("amountMinor") FILTER (WHERE status = 'paid'), 0) AS marked
      FROM touched GROUP BY currency
    ), sums AS (
      SELECT currency, approved, failed, coalesce(here, 0) AS paid, marked - coalesce(ever, 0) AS gap
      FROM moved LEFT JOIN booked USING (currency)
    )
    SELECT currency, approved::bigint AS "approvedMinor", paid::bigint AS "paidMinor",
      (approved - paid - failed)::bigint AS "inFlightMinor", failed::bigint AS "failedMinor",
      gap::bigint AS "unexplainedMinor"
    FROM sums ORDER BY currency`;
}
