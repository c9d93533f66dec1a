import type { Refund, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { dayIn } from "@/lib/domain/days";
import { type Saying, saying } from "@/lib/domain/saying";
import { refundSaid } from "@/lib/refunds/tell-customer";
import type { LiveRun } from "@/lib/runs/live-run";

const MAX_REFUNDS = 200;
const MAX_TOLD = 3;

export function latestRefunds(tx: Tx, customerId: string): Promise<Refund[]> {
  return tx.refund.findMany({ where: { customerId }, orderBy: { id: "desc" }, take: MAX_REFUNDS });
}

/** Where a refund stands, and for a paid one, when it left and how long banks take. */
export function newsOf(refund: Refund, { shop, payouts }: Settings): Saying[] {
  const { status, paidAt, provider, orderId: order } = refund;
  if (status !== "paid" || !paidAt || provider === "demo") return refundSaid(refund);
  const day = { day: dayIn(paidAt, shop.time_zone) };
  return [...refundSaid(refund), saying("news.paid_on", { order, day, days: payouts.bank_days })];
}

/** The customer's latest refunds, of these orders if any are given. */
export async function refundNews(
  tx: Tx,
  { customerId, settings }: LiveRun,
  orderIds: string[] = [],
): Promise<Saying[]> {
  const refunds = await tx.refund.findMany({
    where: {
      customerId,
      replacedAt: null,
      ...(orderIds.length > 0 && { orderId: { in: orderIds } }),
    },
    orderBy: { id: "desc" },
    take: MAX_TOLD,
  });
  return refunds.flatMap((refund) => newsOf(refund, settings));
}
