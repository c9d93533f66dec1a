import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { worthOfClaims } from "@/lib/domain/claims";
import { max, min } from "@/lib/domain/decimal";
import { type Order, refundableMinor } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import type { Deduction } from "@/lib/domain/returns";
import { overpaymentLeftMinor } from "./goodwill";
import { lockRefund } from "./lock-refund";
import { type Move, moveRefund, NO_DECISION } from "./move-refund";
import { outsideRefundsOf } from "./outside-refunds";
import { deductionsOf } from "./refund-json";
import { reviseOrder } from "./revise-order";
import { claimsOf } from "./stored-claims";

/** What waited before an approver lowered it, as far as the order and its items still allow. */
async function unloweredMinor(tx: Tx, refund: Refund, order: Order): Promise<bigint> {
  const { id, amountMinor, loweredFromMinor } = refund;
  if (loweredFromMinor === null) return amountMinor;
  // The shop's records show the lower amount as sent.
  const { matches } = await outsideRefundsOf(tx, order.id);
  if (matches.some(({ refundId }) => refundId === id)) return amountMinor;

  const limits = refund.apart ? [] : [amountMinor + refundableMinor(order)];
  if (refund.reason === "overpayment")
    limits.push(amountMinor + (await overpaymentLeftMinor(tx, order)));
  const claims = await claimsOf(tx, id);
  const worthMinor = worthOfClaims(order, claims);
  // A part refund's amount may be one unit above its worth, by rounding.
  const isRounded = worthMinor + 1n === loweredFromMinor && claims.some((one) => one.percent < 100);
  if (claims.length > 0 && !isRounded) limits.push(worthMinor);
  const allowedMinor = limits.reduce((least, limit) => min(least, limit), loweredFromMinor);
  return max(amountMinor, allowedMinor);
}

/** Those of the failed payout that it tries again, which were in its amount from the start. */
async function inheritedDeductions(tx: Tx, { replacesId }: Refund): Promise<Deduction[]> {
  if (!replacesId) return [];
  return deductionsOf(await tx.refund.findUniqueOrThrow({ where: { id: replacesId } }));
}

/** Puts a refund back as it was before anyone approved it, amount included. */
export async function takeBackApproval(
  desk: Desk,
  tx: Tx,
  refundId: string,
  { why = null, ...move }: Pick<Move, "actor" | "verb" | "detail"> & { why?: string | null },
): Promise<void> {
  const { refund, order } = must(await lockRefund(tx, refundId));
  const amountMinor = await unloweredMinor(tx, refund, order);
  const changes = {
    ...NO_DECISION,
    ...(amountMinor > refund.amountMinor && { deductions: await inheritedDeductions(tx, refund) }),
    ...{ amountMinor, loweredFromMinor: null, statusDetail: why },
  };
  await moveRefund(desk, tx, refund, { ...move, to: "pending", changes });
  await reviseOrder(desk, tx, must(await lockRefund(tx, refundId)).order);
}
