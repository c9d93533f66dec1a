import { z } from "zod";
import type { LedgerEntry, Prisma, Refund, Tx } from "@/lib/db/types";
import { currency, pageQuery, text } from "@/lib/domain/input/fields";
import { displayMinor, formatAmount } from "@/lib/domain/money";
import type { Page } from "@/lib/domain/page";
import { PROVIDERS } from "@/lib/domain/payment-providers";
import { PAGE_ROWS, periodQuery, seqCursor, timelinePage } from "@/lib/domain/timeline";
import type { RefundRow } from "../reports/dashboard-rows";

const EXPORT_BATCH_SIZE = 1000;

export const ledgerFilter = periodQuery.safeExtend({
  currency: currency.optional(),
  demo: z.stringbool().optional(),
  reason: text(40).optional(),
});

export const ledgerQuery = ledgerFilter.safeExtend({ cursor: seqCursor.optional() });

export const ledgerApiQuery = periodQuery.safeExtend({
  limit: pageQuery.shape.limit,
  cursor: z
    .string()
    .regex(/^\d{1,9}$/, "is not from this list")
    .optional(),
});

export const ledgerJsonSchema = z.object({
  at: z.iso.datetime(),
  day: z.iso.date().describe("The shop's day when it was booked. `from` and `to` select by it."),
  refund_id: z.string(),
  order_id: z.string(),
  kind: z.enum(["payment", "reversal"]),
  amount: z.string().describe("Negative for a reversal."),
  tax: z.string().describe("The part of the amount that is tax."),
  currency: z.string(),
  country: z.string().nullable(),
  reason: z.string(),
  provider: z.enum(PROVIDERS),
  reference: z.string().nullable(),
});

type LedgerJson = z.infer<typeof ledgerJsonSchema>;
type Filter = z.infer<typeof ledgerFilter>;
type Entry = LedgerEntry & { refund: Pick<Refund, "orderId" | "runId"> };

export const LEDGER_CSV_HEADER = ledgerJsonSchema.keyof().options;

export interface LedgerRow extends RefundRow, Pick<Entry, "seq" | "kind" | "day" | "country"> {
  tax: string;
}

/** What was booked in one currency. */
export interface Postings {
  currency: string;
  paymentsMinor: bigint;
  reversalsMinor: bigint;
  taxMinor: bigint;
}

const WITH_ORDER = { refund: { select: { orderId: true, runId: true } } } as const;

function matching({ from, to, currency, demo, reason }: Filter): Prisma.LedgerEntryWhereInput {
  const provider = demo === undefined ? undefined : { [demo ? "equals" : "not"]: "demo" };
  return { day: { gte: from, lte: to }, currency, provider, reason };
}

function ledgerJson(entry: Entry): LedgerJson {
  const { day, kind, currency, country, reason, provider, reference } = entry;
  return {
    at: entry.at.toISOString(),
    day,
    refund_id: entry.refundId,
    order_id: entry.refund.orderId,
    kind,
    amount: formatAmount(entry.amountMinor, currency),
    tax: formatAmount(entry.taxMinor, currency),
    ...{ currency, country, reason, provider, reference },
  };
}

/** In the order in which they were booked. */
export async function listLedger(
  tx: Tx,
  { limit, cursor, ...filter }: Filter & z.infer<typeof ledgerApiQuery>,
): Promise<Page<LedgerJson>> {
  const entries = await tx.ledgerEntry.findMany({
    where: { ...matching(filter), seq: { gt: Number(cursor ?? 0) } },
    include: WITH_ORDER,
    orderBy: { seq: "asc" },
    take: limit + 1,
  });
  return {
    data: entries.slice(0, limit).map(ledgerJson),
    next_cursor: entries.length > limit ? String(entries[limit - 1]?.seq) : null,
  };
}

export async function* ledgerCsvRows(tx: Tx, filter: Filter): AsyncGenerator<string[]> {
  let cursor: string | undefined;
  do {
    const page = await listLedger(tx, { ...filter, cursor, limit: EXPORT_BATCH_SIZE });
    for (const entry of page.data) yield LEDGER_CSV_HEADER.map((column) => entry[column] ?? "");
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

/** Newest first, for the console. */
export async function ledgerRows(
  tx: Tx,
  { cursor, ...filter }: z.infer<typeof ledgerQuery>,
): Promise<Page<LedgerRow>> {
  const entries = await tx.ledgerEntry.findMany({
    where: {
      ...matching(filter),
      ...(cursor && { at: { lte: cursor.at }, NOT: { at: cursor.at, seq: { gte: cursor.key } } }),
    },
    include: WITH_ORDER,
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take: PAGE_ROWS + 1,
  });
  return timelinePage(
    entries,
    (entry) => [entry.at, entry.seq],
    ({ refund, amountMinor, taxMinor, currency, ...entry }) => ({
      ...entry,
      ...refund,
      amount: displayMinor(amountMinor, currency),
      tax: displayMinor(taxMinor, currency),
    }),
  );
}

export async function postingsOf(tx: Tx, filter: Filter): Promise<Postings[]> {
  const sums = await tx.ledgerEntry.groupBy({
    by: ["currency", "kind"],
    where: matching(filter),
    _sum: { amountMinor: true, taxMinor: true },
    orderBy: { currency: "asc" },
  });
  return [...new Set(sums.map(({ currency }) => currency))].map((currency) => {
    const [payments, reversals] = ["payment", "reversal"].map(
      (kind) => sums.find((each) => each.currency === currency && each.kind === kind)?._sum,
    );
    return {
      currency,
      paymentsMinor: payments?.amountMinor ?? 0n,
      reversalsMinor: reversals?.amountMinor ?? 0n,
      taxMinor: (payments?.taxMinor ?? 0n) + (reversals?.taxMinor ?? 0n),
    };
  });
}
