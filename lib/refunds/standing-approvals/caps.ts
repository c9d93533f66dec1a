import type { Prisma, Refund, StandingApproval, Tx } from "@/lib/db/types";
import { DAY_MS, later, utcDay } from "@/lib/domain/clock";
import { displayMoney, parseAmount } from "@/lib/domain/money";
import { CAP_NAMES, CUSTOMER_CAP_DAYS, capsOf } from "./terms";

type Scope = Pick<Refund, "reason" | "currency">;

/**
 * Counts by the rule, not by the approval, so ending one and giving another starts no cap afresh.
 */
async function approvedMinor(
  tx: Tx,
  { reason, currency }: Scope,
  where: Prisma.StandingDecisionWhereInput,
): Promise<bigint> {
  const { _sum } = await tx.standingDecision.aggregate({
    _sum: { amountMinor: true },
    where: { reason, currency, leftWhy: null, takenBack: false, ...where },
  });
  return _sum.amountMinor ?? 0n;
}

export function approvedTodayMinor(tx: Tx, scope: Scope, now: Date): Promise<bigint> {
  return approvedMinor(tx, scope, { at: { gte: new Date(utcDay(now)) } });
}

/** The cap that this refund would pass. The caller holds the approval's lock. */
export async function capInTheWay(
  tx: Tx,
  approval: StandingApproval,
  refund: Refund,
  parts: string[],
  now: Date,
): Promise<string | null> {
  const { currency, customerId, amountMinor } = refund;
  const caps = capsOf(approval).find((listed) => listed.currency === currency);
  if (!caps) return `The approval has no caps in ${currency}`;
  const usedMinor = {
    // A return that comes in several parcels is still one refund to the cap.
    refund: await approvedMinor(tx, refund, { refundId: { in: parts } }),
    customer: await approvedMinor(tx, refund, {
      customerId,
      at: { gt: later(now, -CUSTOMER_CAP_DAYS * DAY_MS) },
    }),
    day: await approvedTodayMinor(tx, refund, now),
  };
  const passed = CAP_NAMES.find(
    (name) => usedMinor[name] + amountMinor > (parseAmount(caps[name], currency) ?? 0n),
  );
  return passed
    ? `It would pass the cap of ${displayMoney({ amount: caps[passed], currency })} for each ${passed}`
    : null;
}
