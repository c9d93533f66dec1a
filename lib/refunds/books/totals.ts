import type { Tx } from "@/lib/db/types";
import type { Period } from "./period";

/** The period's approvals in one currency, as they stand now. */
export interface Totals {
  currency: string;
  approvedMinor: bigint;
  /** From the ledger, while the other three are from the refunds, so that the sum is a check. */
  paidMinor: bigint;
  inFlightMinor: bigint;
  failedMinor: bigint;
}

/** What the ledger booked in the period, whenever it was approved. */
export interface Postings {
  currency: string;
  paymentsMinor: bigint;
  reversalsMinor: bigint;
}

export function unexplainedMinor({
  approvedMinor,
  paidMinor,
  inFlightMinor,
  failedMinor,
}: Totals): bigint {
  return approvedMinor - paidMinor - inFlightMinor - failedMinor;
}

export function totalsOf(tx: Tx, { start, end, currency }: Period): Promise<Totals[]> {
  return tx.$queryRaw<Totals[]>`
    SELECT currency, sum("amountMinor")::bigint AS "approvedMinor",
      coalesce(sum((SELECT sum(l."amountMinor") FROM "LedgerEntry" l WHERE l."refundId" = r.id)),
        0)::bigint AS "paidMinor",
      coalesce(sum("amountMinor")
        FILTER (WHERE status IN ('approved', 'paying', 'unknown')), 0)::bigint AS "inFlightMinor",
      coalesce(sum("amountMinor") FILTER (WHERE status = 'failed'), 0)::bigint AS "failedMinor"
    FROM "Refund" r
    WHERE "decidedAt" >= ${start} AND "decidedAt" < ${end}
      AND currency = coalesce(${currency}, currency)
      AND status IN ('approved', 'paying', 'unknown', 'paid', 'failed')
    GROUP BY currency ORDER BY currency`;
}

export function postingsOf(tx: Tx, { start, end, currency }: Period): Promise<Postings[]> {
  return tx.$queryRaw<Postings[]>`
    SELECT currency, coalesce(sum("amountMinor")
      FILTER (WHERE kind = 'payment'), 0)::bigint AS "paymentsMinor",
      coalesce(sum("amountMinor") FILTER (WHERE kind = 'reversal'), 0)::bigint AS "reversalsMinor"
    FROM "LedgerEntry" WHERE at >= ${start} AND at < ${end}
      AND currency = coalesce(${currency}, currency)
    GROUP BY currency ORDER BY currency`;
}
