import type { Refund, Tx } from "@/lib/db/types";
import { worthOfClaims } from "@/lib/domain/claims";
import { divideRounded, max } from "@/lib/domain/decimal";
import { amountHint, displayMinor, formatAmount, limitFor, parseAmount } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { DAMAGE, type Deduction, POSTAGE, totalDeducted, unitsIn } from "@/lib/domain/returns";
import { amountSaid, type Saying, saying, verbatim } from "@/lib/domain/saying";
import { deductionsOf, ruleOf } from "../refund-json";
import { claimsOf } from "../stored-claims";
import { tallyOf } from "./goods";
import { splitClaims } from "./split-claims";

/** A return that is decided in parts was still posted once. */
async function postageMinor(tx: Tx, refund: Refund): Promise<bigint> {
  const feeMinor = limitFor(ruleOf(refund)?.return_postage ?? {}, refund.currency);
  if (!feeMinor) return 0n;
  const others = await tx.refund.findMany({
    where: {
      returnId: refund.returnId,
      id: { not: refund.id },
      OR: [
        { status: { in: LIVE_STATUSES } },
        { status: "failed", replacedAt: null },
        { settledAs: { not: null } },
      ],
    },
  });
  return others.flatMap(deductionsOf).some(({ reason }) => reason === POSTAGE) ? 0n : feeMinor;
}

/** After a withdrawal the law allows the value that was really lost, and no flat rate. */
export function damagePercent(refund: Refund): number | undefined {
  return refund.repayBy ? undefined : ruleOf(refund)?.damage_percent;
}

async function damageMinor(tx: Tx, order: Order, refund: Refund): Promise<bigint> {
  const percent = damagePercent(refund);
  const damaged = unitsIn(tallyOf(refund), "damagedMilli");
  if (!percent || damaged.length === 0) return 0n;
  const claims = await claimsOf(tx, refund.id);
  const [ofDamaged] = splitClaims(order, claims, damaged);
  return divideRounded(worthOfClaims(order, ofDamaged) * BigInt(percent), 100n);
}

/**
 * What the rule takes off a waiting refund when it is approved. Nothing, once an approver has set
 * the amount.
 */
export async function deductionsByRule(tx: Tx, order: Order, refund: Refund): Promise<Deduction[]> {
  const { status, returnId, loweredFromMinor, firstApproverId, replacesId, currency } = refund;
  const isSet = loweredFromMinor !== null || firstApproverId !== null || replacesId !== null;
  if (status !== "pending" || !returnId || isSet || deductionsOf(refund).length > 0) return [];
  // What never left the shop is not posted back.
  const wasSent = order.status === "shipped" || order.status === "delivered";
  return [
    { reason: POSTAGE, minor: wasSent ? await postageMinor(tx, refund) : 0n },
    { reason: DAMAGE, minor: await damageMinor(tx, order, refund) },
  ].flatMap(({ reason, minor }) =>
    minor > 0n ? [{ reason, amount: formatAmount(minor, currency) }] : [],
  );
}

/** What is left of an amount, and the deductions as they are stored. */
export function deduct(
  fromMinor: bigint,
  currency: string,
  given: Deduction[],
): Result<{ amountMinor: bigint; deductions: Deduction[] }> {
  const deductions: Deduction[] = [];
  for (const [index, { reason, amount }] of given.entries()) {
    const minor = parseAmount(amount, currency);
    if (!minor) {
      const message = `deductions.${index}.amount: must be above zero, and ${amountHint(currency)}`;
      return refuse("invalid", "invalid_amount", message);
    }
    deductions.push({ reason, amount: formatAmount(minor, currency) });
  }
  const totalMinor = totalDeducted(deductions, currency);
  if (totalMinor < fromMinor) return ok({ amountMinor: fromMinor - totalMinor, deductions });
  return refuse(
    "invalid",
    "deductions_too_high",
    `Deductions of ${displayMinor(totalMinor, currency)} leave nothing of ${displayMinor(fromMinor, currency)}. Lower them, or reject the refund.`,
  );
}

function deductionSaid(reason: string): Saying {
  if (reason === POSTAGE) return saying("deduction.postage");
  return reason === DAMAGE ? saying("deduction.damage") : verbatim(reason);
}

/** The sum behind a refund's amount, with those that are `planned`. Nothing, if it has no parts. */
export function sumSaid(refund: Refund, planned: Deduction[] = []): Saying[] {
  const { amountMinor, currency } = refund;
  const all = [...deductionsOf(refund), ...planned];
  if (all.length === 0) return [];
  const leftMinor = amountMinor - totalDeducted(planned, currency);
  return [
    saying("deduction.sum", {
      from: amountSaid(amountMinor + totalDeducted(deductionsOf(refund), currency), currency),
      deductions: all.map(({ reason, amount }) =>
        saying("deduction.one", { reason: deductionSaid(reason), amount: { amount, currency } }),
      ),
      left: amountSaid(max(0n, leftMinor), currency),
    }),
  ];
}
