import { max, min, sumAmounts } from "./decimal";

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
  askedAt: Date;
  decidedAt: Date;
  byHand: boolean;
  /** It is paid, perhaps already under an earlier approval that the desk stopped. */
  wasStopped: boolean;
  reference: string | null;
  /** Only for store credit: the records that may show it. Most leave it out, so no match is sure. */
  creditIn?: OutsideSource[];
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

/** Staff often refund in the shop first, and approve afterwards. */
function cameWhileWaiting(row: OutsideRefund, refund: OwnRefund): boolean {
  const isAlike = refund.wasStopped || (refund.byHand && row.amountMinor === refund.amountMinor);
  return isAlike && row.seenAt > refund.askedAt && row.seenAt < refund.decidedAt;
}

/** Whatever else was on record before an approval is another refund. */
function couldHold(row: OutsideRefund, refund: OwnRefund): boolean {
  if (refund.creditIn && !refund.creditIn.includes(row.source)) return false;
  if (row.id === refund.reference) return true;
  if (row.source === "settled") return false;
  if (row.seenAt < refund.decidedAt) return cameWhileWaiting(row, refund);
  return refund.byHand || row.source === "sheet";
}

/** One record's rows, less the matches made so far. */
interface Explanation {
  rows: OutsideRefund[];
  matches: Match[];
}

function take(
  { rows, matches }: Explanation,
  refund: OwnRefund,
  from: OutsideRefund[],
): Explanation {
  const { id: refundId, amountMinor, reference } = refund;
  let neededMinor = amountMinor;
  const left = rows.map((row) => {
    const takenMinor = from.includes(row) ? min(neededMinor, row.amountMinor) : 0n;
    neededMinor -= takenMinor;
    return { ...row, amountMinor: row.amountMinor - takenMinor };
  });
  const isSure = from.every(
    ({ id, source, seenAt }) =>
      id === reference || (source === "sheet" && seenAt >= refund.decidedAt),
  );
  return {
    rows: left,
    matches: [...matches, { refundId, amountMinor, isSure: isSure && !refund.creditIn }],
  };
}

/** Past this many refunds on one order, each is taken if it fits, and no other choice is tried. */
const MAX_WEIGHED = 10;

/**
 * A total can hold several refunds, and one refund can be made in parts. Of the ways to read it,
 * the one that explains the most stands.
 */
function bestExplanation(explanation: Explanation, [refund, ...rest]: OwnRefund[]): Explanation {
  if (!refund) return explanation;
  const from = explanation.rows.filter((row) => couldHold(row, refund) && row.amountMinor > 0n);
  const totals = from.filter(({ source }) => source === "sheet");
  const isInTotals = sumAmounts(totals) >= refund.amountMinor;
  if (!isInTotals && sumAmounts(from) !== refund.amountMinor)
    return bestExplanation(explanation, rest);
  const taken = bestExplanation(take(explanation, refund, isInTotals ? totals : from), rest);
  if (rest.length >= MAX_WEIGHED || sumAmounts(taken.rows) === 0n) return taken;
  const passed = bestExplanation(explanation, rest);
  return sumAmounts(passed.rows) < sumAmounts(taken.rows) ? passed : taken;
}

function readRecord(rows: OutsideRefund[], own: OwnRefund[]): Explanation {
  let exact: Explanation = { rows, matches: [] };
  const inexact: OwnRefund[] = [];
  for (const refund of own) {
    const same = exact.rows.filter(
      (row) => couldHold(row, refund) && row.amountMinor === refund.amountMinor,
    );
    const best = same.find(({ id }) => id === refund.reference) ?? same[0];
    if (best) exact = take(exact, refund, [best]);
    else inexact.push(refund);
  }
  const byAge = (list: OwnRefund[]): OwnRefund[] =>
    list.toSorted((a, b) => +a.decidedAt - +b.decidedAt);
  const afterExact = bestExplanation(exact, byAge(inexact));
  // An equal amount can mislead: a refund may already lie within an earlier total.
  const afresh =
    sumAmounts(afterExact.rows) > 0n
      ? bestExplanation({ rows, matches: [] }, byAge(own))
      : afterExact;
  const read = sumAmounts(afresh.rows) < sumAmounts(afterExact.rows) ? afresh : afterExact;
  const isExplained = sumAmounts(read.rows.filter(({ source }) => source === "sheet")) === 0n;
  const matches = read.matches.map((match) =>
    isExplained || exact.matches.includes(match) ? match : { ...match, isSure: false },
  );
  return { rows: read.rows, matches };
}

/**
 * Tells the desk's own payments, seen again in someone else's record, from refunds that were really
 * made outside. The shop's record may hold the provider's too, so the larger of the two stands.
 */
export function matchOutside(outside: OutsideRefund[], own: OwnRefund[]): Matching {
  const rows = outside.toSorted((a, b) => +a.seenAt - +b.seenAt);
  const records = [
    rows.filter(({ source }) => source === "provider"),
    rows.filter(({ source }) => source !== "provider"),
  ].map((record) => readRecord(record, own));
  return {
    matches: records.flatMap(({ matches }) => matches),
    unmatched: records.flatMap((record) => record.rows),
    elsewhereMinor: records.map((record) => sumAmounts(record.rows)).reduce(max),
  };
}
