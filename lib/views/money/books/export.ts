import type { Desk } from "@/lib/desk/desk";
import { formatAmount } from "@/lib/domain/money";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { deskLines, type Line, type Movements, outsideLines } from "./lines";
import type { Period } from "./period";
import { type ProviderRecord, readRecords } from "./provider-record";

const MAX_CALLS = 2000;

function amount(minor: (moved: Movements) => bigint): (line: Line) => string {
  return ({ ours, currency }) => formatAmount(ours ? minor(ours) : 0n, currency);
}

// On every row approved = paid + in_flight + failed, so the columns sum to the page's totals.
const COLUMNS: Record<string, (line: Line) => string | null | undefined> = {
  date: ({ at }) => at?.toISOString(),
  refund_id: ({ ours }) => ours?.id,
  order_id: ({ orderId }) => orderId,
  approved_by: ({ ours }) => ours?.approver,
  provider: ({ provider }) => provider,
  status: ({ ours }) => ours?.status,
  currency: ({ currency }) => currency,
  approved: amount((moved) => moved.approvedMinor),
  paid: amount((moved) => moved.paidMinor),
  in_flight: amount((moved) => moved.approvedMinor - moved.paidMinor - moved.failedMinor),
  failed: amount((moved) => moved.failedMinor),
  paid_at: ({ ours }) => ours?.paidAt?.toISOString(),
  reference: ({ ours, theirs }) => ours?.providerReference ?? theirs?.id,
  // These two hold any provider's figures, under the names that the first release gave them.
  stripe_amount: ({ theirs, currency }) =>
    theirs && formatAmount(theirs.amountMinor, theirs.currency ?? currency),
  stripe_status: ({ theirs }) => theirs?.status,
  match: ({ match, provider }) => match.replace("_provider", `_${provider}`),
};

export const EXPORT_HEADER = Object.keys(COLUMNS);

async function* rowsOf(
  desk: Desk,
  period: Period,
  records: ProviderRecord[],
): AsyncGenerator<string[]> {
  const outside = records.map((record) => outsideLines(desk.db, period, record));
  for (const lines of [deskLines(desk.db, period, records), ...outside]) {
    for await (const line of lines) yield Object.values(COLUMNS).map((cell) => cell(line) ?? "");
  }
}

/**
 * Refuses when a provider cannot be read, because a file without the refunds made outside would look
 * complete.
 */
export async function exportRows(
  desk: Desk,
  period: Period,
): Promise<Result<AsyncIterable<string[]>>> {
  const records = await readRecords(desk, period, MAX_CALLS);
  const broken = records.find(({ unread }) => unread);
  if (!broken) return ok(rowsOf(desk, period, records));
  return refuse(
    "unavailable",
    `${broken.name}_unread`,
    `${broken.label}'s record could not be read. ${broken.unread}`,
  );
}
