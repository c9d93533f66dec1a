import { max, min, sum } from "./decimal";

/**
 * `provider`: in the payment provider's record. `sheet`: a rise in a file's total of all refunds,
 * the desk's own among them. `shop`: a rise in `refunded_elsewhere`. `settled`: a figure that a
 * manager set, or that was counted before refunds were matched.
 */
export type OutsideSource = "provider" | "sheet" | "shop" | "settled";

export interface OutsideRefund {
  id: string;
  source: OutsideSource;
  amountMinor: bigint;
  seenAt: Date;
}

/** One of the desk's, that someone may by now have paid. */
export interface OwnRefund {
  id: string;
  amountMinor: bigint;
  decidedAt: Date;
  byHand: boolean;
  reference: string | null;
}

export interface Match {
  refundId: string;
  amountMinor: bigint;
  /** False when it may be another refund that only looks the same. */
  isSure: boolean;
}

export interface Matching {
  matches: Match[];
  /** What is left of each row. */
  unmatched: OutsideRefund[];
  elsewhereMinor: bigint;
}

function total(rows: { amountMinor: bigint }[]): bigint {
  return sum(rows.map(({ amountMinor }) => amountMinor));
}

/** What was on record before an approval was shown to the approver, so it is another refund. */
function couldHold(row: OutsideRefund, refund: OwnRefund): boolean {
  if (row.id === refund.reference) return true;
  if (row.source === "settled" || row.seenAt < refund.decidedAt) return false;
  return refund.byHand || row.source === "sheet";
}

/** Takes the desk's refunds out of one record's rows, which it lowers. */
function matchWithin(rows: OutsideRefund[], own: OwnRefund[]): Match[] {
  const matches: Match[] = [];
  const take = (refund: OwnRefund, from: OutsideRefund[]): void => {
    let neededMinor = refund.amountMinor;
    for (const row of from) {
      const takenMinor = min(neededMinor, row.amountMinor);
      row.amountMinor -= takenMinor;
      neededMinor -= takenMinor;
    }
    const isSure = from.every(({ id, source }) => source === "sheet" || id === refund.reference);
    matches.push({ refundId: refund.id, amountMinor: refund.amountMinor, isSure });
  };
  const inexact = own.filter((refund) => {
    const exact = rows.filter(
      (row) => couldHold(row, refund) && row.amountMinor === refund.amountMinor,
    );
    const best = exact.find(({ id }) => id === refund.reference) ?? exact[0];
    if (best) take(refund, [best]);
    return !best;
  });
  const exactCount = matches.length;
  // A total can hold several refunds, and one refund can be made in parts.
  for (const refund of inexact) {
    const from = rows.filter((row) => couldHold(row, refund) && row.amountMinor > 0n);
    const totals = from.filter(({ source }) => source === "sheet");
    if (total(totals) >= refund.amountMinor) take(refund, totals);
    else if (total(from) === refund.amountMinor) take(refund, from);
  }
  const isExplained = total(rows.filter(({ source }) => source === "sheet")) === 0n;
  return matches.map((match, index) =>
    index < exactCount || isExplained ? match : { ...match, isSure: false },
  );
}

/**
 * Tells the desk's own payments, seen again in someone else's record, from refunds that were really
 * made outside. The shop's record may hold the provider's too, so the larger of the two stands.
 */
export function matchOutside(outside: OutsideRefund[], own: OwnRefund[]): Matching {
  const rows = outside.map((row) => ({ ...row })).sort((a, b) => +a.seenAt - +b.seenAt);
  const records = [
    rows.filter(({ source }) => source === "provider"),
    rows.filter(({ source }) => source !== "provider"),
  ];
  const matches = records.flatMap((record) => matchWithin(record, own));
  return { matches, unmatched: rows, elsewhereMinor: records.map(total).reduce(max) };
}
