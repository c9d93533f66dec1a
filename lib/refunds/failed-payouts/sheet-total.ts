import type { Refund, Tx } from "@/lib/db/types";
import { min, sumAmounts } from "@/lib/domain/decimal";
import type { OutsideRefund } from "@/lib/domain/outside-refunds";
import { cameBack, outsideRefundsOf } from "../outside-refunds";

/** The rows of a sheet's total that could hold one of these payouts. */
function mayHold(rows: OutsideRefund[], payouts: Refund[]): OutsideRefund[] {
  return rows.filter(
    ({ source, seenAt }) =>
      source === "sheet" && payouts.some(({ decidedAt }) => decidedAt && seenAt >= decidedAt),
  );
}

async function lower(
  tx: Tx,
  orderId: string,
  rows: OutsideRefund[],
  byMinor: bigint,
): Promise<void> {
  let leftMinor = byMinor;
  for (const { id, amountMinor } of rows) {
    const cutMinor = min(leftMinor, amountMinor);
    const where = { id_orderId: { id, orderId } };
    if (cutMinor === amountMinor) await tx.outsideRefund.delete({ where });
    else await tx.outsideRefund.update({ where, data: { amountMinor: amountMinor - cutMinor } });
    leftMinor -= cutMinor;
  }
}

/**
 * Takes a payout that is about to fail out of the sheet's total, where it would otherwise become a
 * refund made outside. The caller holds the order's lock.
 */
export async function dropFromSheetTotal(tx: Tx, payout: Refund): Promise<void> {
  const { rows, matches } = await outsideRefundsOf(tx, payout.orderId);
  if (matches.some(({ refundId }) => refundId === payout.id))
    await lower(tx, payout.orderId, mayHold(rows, [payout]), payout.amountMinor);
}

/**
 * A sheet made before a payout failed may be read after. So its total may fall again, by no more
 * than such payouts. Returns the order's rows as they then are.
 */
export async function followFall(
  tx: Tx,
  orderId: string,
  statedMinor: bigint,
  { rows, refunds }: { rows: OutsideRefund[]; refunds: Refund[] },
): Promise<OutsideRefund[]> {
  const failed = refunds.filter(cameBack);
  const fallMinor = sumAmounts(rows.filter(({ source }) => source !== "provider")) - statedMinor;
  if (fallMinor <= 0n || fallMinor > sumAmounts(failed)) return rows;
  await lower(tx, orderId, mayHold(rows, failed), fallMinor);
  return tx.outsideRefund.findMany({ where: { orderId } });
}
