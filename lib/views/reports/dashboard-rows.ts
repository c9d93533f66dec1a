import { z } from "zod";
import type { PaymentProvider, RefundStatus, Tx } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import type { Page } from "@/lib/domain/page";
import {
  END_OF_TIME,
  idCursor,
  PAGE_ROWS,
  periodQuery,
  timelinePage,
  timesOf,
} from "@/lib/domain/timeline";

// The rows behind the dashboard's figures that are not about runs.

export const decisionsQuery = periodQuery.safeExtend({
  seconds_above: z.coerce.number().int().min(0).max(2_000_000_000).optional(),
  cursor: idCursor.optional(),
});

export interface RefundRow {
  at: Date;
  orderId: string;
  runId: string | null;
  reason: string;
  amount: string;
  provider: PaymentProvider;
}

export interface DecisionRow extends RefundRow {
  id: string;
  status: RefundStatus;
  settledAs: string | null;
  decider: string | null;
  waitMs: number;
}

export async function decisionRows(
  tx: Tx,
  query: z.infer<typeof decisionsQuery>,
): Promise<Page<DecisionRow>> {
  const { gte = new Date(0), lt = END_OF_TIME.at } = timesOf(query);
  const before = query.cursor ?? { at: lt, key: "" };
  type Decided = Omit<DecisionRow, "amount" | "waitMs"> & {
    createdAt: Date;
    amountMinor: bigint;
    currency: string;
  };
  const refunds = await tx.$queryRaw<Decided[]>`
    SELECT id, "decidedAt" AS at, "createdAt", "orderId", "runId", reason, "amountMinor", currency,
      provider::text, status::text, "settledAs"::text,
      (SELECT name FROM "Staff" WHERE "Staff".id = "decidedById") AS decider
    FROM "Refund"
    WHERE "decidedAt" >= ${gte} AND ("decidedAt", id) < (${before.at}, ${before.key})
      AND "decidedAt" - "createdAt" > ${query.seconds_above ?? -1}::int * interval '1 second'
    ORDER BY "decidedAt" DESC, id DESC LIMIT ${PAGE_ROWS + 1}`;
  return timelinePage(
    refunds,
    (refund) => [refund.at, refund.id],
    ({ createdAt, amountMinor, currency, ...refund }) => ({
      ...refund,
      amount: displayMinor(amountMinor, currency),
      waitMs: refund.at.getTime() - createdAt.getTime(),
    }),
  );
}
