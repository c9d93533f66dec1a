import type { Desk } from "@/lib/desk/desk";
import { formatAmount } from "@/lib/domain/money";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { deskLines, type Line, outsideLines } from "./lines";
import type { Period } from "./period";
import { readStripeRecord, type StripeRecord } from "./stripe-record";

const MAX_CALLS = 2000;

function amountIf({ ours, currency }: Line, ...statuses: string[]): string {
  return formatAmount(ours && statuses.includes(ours.status) ? ours.amountMinor : 0n, currency);
}

// On every row approved = paid + in_flight + failed, so the columns sum to the page's totals.
const COLUMNS: Record<string, (line: Line) => string | null | undefined> = {
  date: ({ at }) => at?.toISOString(),
  refund_id: ({ ours }) => ours?.id,
  order_id: ({ orderId }) => orderId,
  approved_by: ({ ours }) => ours?.approver,
  provider: ({ ours }) => ours?.provider ?? "stripe",
  status: ({ ours }) => ours?.status,
  currency: ({ currency }) => currency,
  approved: ({ ours, currency }) => formatAmount(ours?.amountMinor ?? 0n, currency),
  paid: (line) => amountIf(line, "paid"),
  in_flight: (line) => amountIf(line, "approved", "paying", "unknown"),
  failed: (line) => amountIf(line, "failed"),
  paid_at: ({ ours }) => ours?.paidAt?.toISOString(),
  reference: ({ ours, theirs }) => ours?.providerReference ?? theirs?.id,
  stripe_amount: ({ theirs, currency }) =>
    theirs && formatAmount(theirs.amountMinor, theirs.currency ?? currency),
  stripe_status: ({ theirs }) => theirs?.status,
  match: ({ match }) => match,
};

export const EXPORT_HEADER = Object.keys(COLUMNS);

async function* rowsOf(desk: Desk, period: Period, record: StripeRecord): AsyncGenerator<string[]> {
  for (const lines of [deskLines(desk.db, period, record), outsideLines(desk.db, period, record)]) {
    for await (const line of lines) yield Object.values(COLUMNS).map((cell) => cell(line) ?? "");
  }
}

/**
 * Refuses when Stripe cannot be read, because a file without the refunds made outside would look
 * complete.
 */
export async function exportRows(
  desk: Desk,
  period: Period,
): Promise<Result<AsyncIterable<string[]>>> {
  const record = await readStripeRecord(desk, period, MAX_CALLS);
  if (record.unread && desk.payouts.stripe)
    return refuse(
      "unavailable",
      "stripe_unread",
      `Stripe's record could not be read. ${record.unread}`,
    );
  return ok(rowsOf(desk, period, record));
}
