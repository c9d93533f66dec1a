import type { Refund, Tx } from "@/lib/db/types";
import { sumAmounts } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { OutsideSource } from "@/lib/domain/outside-refunds";
import {
  type Matching,
  matchOutside,
  type OutsideRefund,
  type OwnRefund,
} from "@/lib/domain/outside-refunds";
import { MONEY_ONLY } from "@/lib/domain/payment-providers";
import { type Fact, fact } from "@/lib/domain/policy";
import { SENT_STATUSES } from "@/lib/domain/refund-status";

/** Credit that the desk sent to a shop is known there by its note, and is never an outside refund. */
function recordsOfCredit({ provider, settlementReference }: Refund): OutsideSource[] {
  const isIssuedByStaff = settlementReference !== null && !MONEY_ONLY.includes(provider);
  return isIssuedByStaff ? ["sheet", "shop", "provider"] : ["sheet", "shop"];
}

/** Staff may pay by hand as soon as a refund is approved; a provider, once it is sent. */
function ownRefund(refund: Refund): OwnRefund[] {
  const { id, amountMinor, decidedAt, status, providerReference: reference } = refund;
  const isCredit = refund.settledAs === "store_credit" && refund.settledAt !== null;
  const byHand = refund.provider === "manual" || isCredit;
  const mayBePaid = isCredit || SENT_STATUSES.includes(status) || (byHand && status === "approved");
  if (!mayBePaid || !decidedAt) return [];
  return [
    {
      id,
      amountMinor,
      askedAt: refund.createdAt,
      decidedAt,
      byHand,
      wasStopped: status === "paid" && refund.maybeSentMinor === amountMinor,
      reference,
      ...(isCredit && { creditIn: recordsOfCredit(refund) }),
    },
  ];
}

/** The provider made it, so the shop's records may have counted it, and then it failed. */
export function cameBack({ status, providerReference }: Refund): boolean {
  return status === "failed" && providerReference !== null;
}

export function matchRefunds(outside: OutsideRefund[], refunds: Refund[]): Matching {
  // A sheet's total does not rise for a payout that takes the place of one that it still holds.
  const failedAfter = refunds.filter(cameBack).map(({ decidedAt }) => +(decidedAt ?? Infinity));
  const own = refunds.flatMap(ownRefund).map((refund) => ({
    ...refund,
    decidedAt: refund.byHand
      ? refund.decidedAt
      : new Date(Math.min(+refund.decidedAt, ...failedAfter)),
  }));
  return matchOutside(outside, own);
}

/**
 * Tells an approver of each match. Even a sheet's total may hold a second refund of the same amount,
 * and leave the desk's out.
 */
export function matchFacts(outside: OutsideRefund[], refunds: Refund[], self?: Refund): Fact[] {
  const { matches } = matchRefunds(outside, refunds);
  return matches.flatMap(({ refundId, amountMinor, isSure }) => {
    const refund = refunds.find(({ id }) => id === refundId);
    if (!refund || refundId === self?.id) return [];
    const amount = displayMinor(amountMinor, refund.currency);
    const taken = `was taken to be the desk's own ${refund.settledAs ? "store credit" : "payment"}`;
    return isSure
      ? fact("fits", `${amount} in the shop's record of refunds ${taken}, and is counted once`)
      : fact("silent", `${amount} refunded outside the desk ${taken}, but may be another`);
  });
}

/** The order's refunds in others' records, matched to the desk's own as they stand now. */
export async function outsideRefundsOf(
  tx: Tx,
  orderId: string,
): Promise<Matching & { rows: OutsideRefund[] }> {
  const rows = await tx.outsideRefund.findMany({ where: { orderId }, orderBy: { seenAt: "asc" } });
  const refunds =
    rows.length > 0 ? await tx.refund.findMany({ where: { orderId }, orderBy: { id: "asc" } }) : [];
  return { ...matchRefunds(rows, refunds), rows };
}

/**
 * The row for what the shop's figure adds to what it said before, if anything. The figure never
 * falls by itself, as an export that leaves it out would then free money that has gone.
 */
export function riseInFigure(
  statedMinor: bigint,
  source: "sheet" | "shop",
  { rows, refunds }: { rows: OutsideRefund[]; refunds: Refund[] },
  seenAt: Date,
): OutsideRefund | null {
  // Unlike a sheet's total, `refunded_elsewhere` leaves out what was found to be the desk's own.
  const counted =
    source === "sheet"
      ? rows
      : [
          ...rows.filter((row) => row.source !== "sheet"),
          ...matchRefunds(rows, refunds).unmatched.filter((row) => row.source === "sheet"),
        ];
  const amountMinor = statedMinor - sumAmounts(counted.filter((row) => row.source !== "provider"));
  // The same figure gets the same id, so an order that is created twice at once has it once.
  const place = rows.length > 0 ? `${rows.length}:${+seenAt}` : 0;
  return amountMinor > 0n
    ? { id: `${source}:${statedMinor}:${place}`, source, amountMinor, seenAt }
    : null;
}
