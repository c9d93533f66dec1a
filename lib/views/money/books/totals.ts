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

export function totalsOf(tx: Tx, period: Period): Promise<Totals[]> {
  const { start, end, firstDay, lastDay, currency } = period;
  return tx.$queryRaw<Totals[]>`
    WITH touched AS (
      SELECT id FROM "Refund" WHERE "decidedAt" >= ${start} AND "decidedAt" < ${end}
        AND "createdAt" < ${end}
      UNION SELECT id FROM "Refund" WHERE "failedAt" >= ${start} AND "failedAt" < ${end}
      UNION SELECT "refundId" FROM "LedgerEntry" WHERE day BETWEEN ${firstDay} AND ${lastDay}
    ), sums AS (
      SELECT currency, sum(booked.here) AS paid,
        coalesce(sum("amountMinor") FILTER (WHERE greatest("decidedAt", "createdAt") >= ${start}
          AND greatest("decidedAt", "createdAt") < ${end}), 0) AS approved,
        coalesce(sum("amountMinor")
          FILTER (WHERE "failedAt" >= ${start} AND "failedAt" < ${end}), 0) AS failed,
        coalesce(sum("amountMinor") FILTER (WHERE status = 'paid'), 0) - sum(booked.ever) AS gap
      FROM touched JOIN "Refund" r USING (id), LATERAL (
        SELECT coalesce(sum(l."amountMinor"), 0) AS ever,
          coalesce(sum(l."amountMinor") FILTER (WHERE day BETWEEN ${firstDay} AND ${lastDay}), 0) AS here
        FROM "LedgerEntry" l WHERE l."refundId" = r.id) AS booked
      WHERE currency = coalesce(${currency}, currency)
        AND status IN ('approved', 'paying', 'unknown', 'paid', 'failed')
      GROUP BY currency
    )
    SELECT currency, approved::bigint AS "approvedMinor", paid::bigint AS "paidMinor",
      (approved - paid - failed)::bigint AS "inFlightMinor", failed::bigint AS "failedMinor",
      gap::bigint AS "unexplainedMinor"
    FROM sums ORDER BY currency`;
}
