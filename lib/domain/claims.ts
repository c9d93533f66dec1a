import { divideRounded, min, sum } from "./decimal";
import { lineKey, type Order, type OrderLine, UNIT_MILLI } from "./order";
import { costsOf, overpaidMinor } from "./shares";

/** Stands for all that was paid beyond the goods. No order line may have this id. */
export const SHIPPING_LINE_ID = "(shipping)";

/** A refund's hold on some percent of the units from `fromMilli` up to `toMilli` of a line. */
export interface Claim {
  /** The line's key. */
  lineId: string;
  fromMilli: number;
  toMilli: number;
  reason: string;
  percent: number;
  layer: number;
}

export interface LiveClaim extends Claim {
  refundId: string;
  /** The customer got other goods for these, and so keeps something that was shipped. */
  swapped?: boolean | null;
}

export interface Wanted {
  line: OrderLine;
  /** Null takes all that is left of the line. */
  quantityMilli: number | null;
}

export interface WantedClaims {
  reason: string;
  percent: number;
  wanted: Wanted[];
  /** A person has confirmed that these are further units, and not a repeat. */
  additional: boolean;
}

export type ClaimPlan =
  | { kind: "new"; claims: Claim[]; amountMinor: bigint }
  | { kind: "repeat"; refundId: string }
  | { kind: "overlap"; refundId: string; line: OrderLine }
  | { kind: "too_few"; line: OrderLine; freeMilli: number };

/** Units of one line that the same claims cover. */
interface Stretch {
  fromMilli: number;
  toMilli: number;
  claims: LiveClaim[];
}

export function shippingLine(order: Order): OrderLine {
  const shareMinor =
    order.paidMinor - overpaidMinor(order) - sum(order.lines.map((line) => line.shareMinor));
  return {
    id: SHIPPING_LINE_ID,
    name: "Shipping and fees",
    quantityMilli: UNIT_MILLI,
    unitPriceMinor: shareMinor,
    shareMinor,
  };
}

/** All that a claim can be on. */
export function linesAndShipping(order: Order): OrderLine[] {
  return [...order.lines, shippingLine(order)];
}

/** What a refund can be asked for: the goods, and shipping if any was paid. */
export function askableLines(order: Order): OrderLine[] {
  const shipping = shippingLine(order);
  return shipping.shareMinor > 0n ? [...order.lines, shipping] : order.lines;
}

function stretchesOf(line: OrderLine, live: LiveClaim[]): Stretch[] {
  const claims = live.filter((claim) => claim.lineId === lineKey(line));
  const edges = [
    ...new Set([
      0,
      line.quantityMilli,
      ...claims.flatMap((claim) => [claim.fromMilli, claim.toMilli]),
    ]),
  ]
    .filter((edge) => edge <= line.quantityMilli)
    .sort((a, b) => a - b);
  return edges.slice(1).map((toMilli, index) => {
    const fromMilli = edges[index] ?? 0;
    return {
      fromMilli,
      toMilli,
      claims: claims.filter((claim) => claim.fromMilli <= fromMilli && claim.toMilli >= toMilli),
    };
  });
}

function usedPercent(stretch: Stretch): number {
  return stretch.claims.reduce((total, claim) => total + claim.percent, 0);
}

/**
 * The claim that makes asking for these units a repeat: one for the same reason, or the one that
 * used them up.
 */
function blocker(stretch: Stretch, reason: string): LiveClaim | undefined {
  const largest = stretch.claims.toSorted((a, b) => b.percent - a.percent)[0];
  return (
    stretch.claims.find((claim) => claim.reason === reason) ??
    (usedPercent(stretch) >= 100 ? largest : undefined)
  );
}

function lengthOf(stretches: Stretch[]): number {
  return stretches.reduce((total, stretch) => total + stretch.toMilli - stretch.fromMilli, 0);
}

function firstUnits(stretches: Stretch[], quantityMilli: number): Stretch[] {
  let needed = quantityMilli;
  return stretches.flatMap((stretch) => {
    const taken = Math.min(needed, stretch.toMilli - stretch.fromMilli);
    needed -= taken;
    return taken > 0 ? [{ ...stretch, toMilli: stretch.fromMilli + taken }] : [];
  });
}

/** Measured from the line's start, so that any way of cutting the line sums to its share. */
function worthOf(
  line: OrderLine,
  { fromMilli, toMilli }: Pick<Claim, "fromMilli" | "toMilli">,
): bigint {
  const upTo = (milli: number): bigint =>
    divideRounded(
      line.shareMinor * BigInt(Math.min(milli, line.quantityMilli)),
      BigInt(line.quantityMilli),
    );
  return upTo(toMilli) - upTo(fromMilli);
}

function worthAmong(lines: OrderLine[], claims: Claim[]): bigint {
  const parts = claims.flatMap((claim) =>
    lines
      .filter((line) => lineKey(line) === claim.lineId)
      .map((line) => worthOf(line, claim) * BigInt(claim.percent)),
  );
  return divideRounded(sum(parts), 100n);
}

/** What claims come to at the order's present prices. */
export function worthOfClaims(order: Order, claims: Claim[]): bigint {
  return worthAmong(linesAndShipping(order), claims);
}

/** The tax within a refund. One that names no items has the order's own proportion. */
export function taxInRefund(order: Order, claims: Claim[], amountMinor: bigint): bigint {
  const costs = costsOf(order);
  const lines = order.lines.map((line, index) => ({
    ...line,
    shareMinor: costs.lines[index]?.taxMinor ?? 0n,
  }));
  const shipping = { ...shippingLine(order), shareMinor: costs.shipping.taxMinor };
  const worthMinor = worthOfClaims(order, claims);
  const [taxMinor, wholeMinor] =
    worthMinor > 0n
      ? [worthAmong([...lines, shipping], claims), worthMinor]
      : [order.taxMinor, order.paidMinor - overpaidMinor(order)];
  return wholeMinor > 0n ? min(amountMinor, divideRounded(amountMinor * taxMinor, wholeMinor)) : 0n;
}

/** Claims on an item, or on units, that the order no longer lists. */
export function strayClaims<Held extends Claim>(order: Order, claims: Held[]): Held[] {
  const quantities = new Map(order.lines.map((line) => [lineKey(line), line.quantityMilli]));
  return claims.filter(
    ({ lineId, toMilli }) => lineId !== SHIPPING_LINE_ID && toMilli > (quantities.get(lineId) ?? 0),
  );
}

/** True when none of the goods is left to ask for, for this reason. */
export function coversGoods(order: Order, live: LiveClaim[], reason: string): boolean {
  if (live.some(({ swapped }) => swapped)) return false;
  return order.lines.every((line) =>
    stretchesOf(line, live).every((stretch) => blocker(stretch, reason)),
  );
}

function claimAll(taken: { line: OrderLine; stretch: Stretch }[], wish: WantedClaims): ClaimPlan {
  let before = 0n;
  let after = 0n;
  const claims = taken.map(({ line, stretch }): Claim => {
    const used = usedPercent(stretch);
    const percent = Math.min(wish.percent, 100 - used);
    before += worthOf(line, stretch) * BigInt(used);
    after += worthOf(line, stretch) * BigInt(used + percent);
    let layer = 0;
    while (stretch.claims.some((claim) => claim.layer === layer)) layer += 1;
    return {
      lineId: lineKey(line),
      fromMilli: stretch.fromMilli,
      toMilli: stretch.toMilli,
      reason: wish.reason,
      percent,
      layer,
    };
  });
  // Rounding the running total, not each part, lets 20% and then 80% add up to the whole.
  return {
    kind: "new",
    claims,
    amountMinor: divideRounded(after, 100n) - divideRounded(before, 100n),
  };
}

/**
 * Decides whether a wish is new, a repeat of a live refund, or a mix of both, and what the new part
 * is worth.
 */
export function planClaims(wish: WantedClaims, live: LiveClaim[]): ClaimPlan {
  const taken: { line: OrderLine; stretch: Stretch }[] = [];
  let repeated: { refundId: string; line: OrderLine } | undefined;
  let earlier: LiveClaim | undefined;
  for (const { line, quantityMilli } of wish.wanted) {
    const stretches = stretchesOf(line, live);
    const free = stretches.filter((stretch) => !blocker(stretch, wish.reason));
    const blocking = stretches.map((stretch) => blocker(stretch, wish.reason)).find(Boolean);
    earlier ??= blocking;
    if (quantityMilli !== null && blocking && !wish.additional) {
      repeated = { refundId: blocking.refundId, line };
      if (quantityMilli > line.quantityMilli - lengthOf(free))
        return { kind: "overlap", ...repeated };
      continue;
    }
    if (quantityMilli !== null && quantityMilli > lengthOf(free))
      return { kind: "too_few", line, freeMilli: lengthOf(free) };
    taken.push(
      ...firstUnits(free, quantityMilli ?? line.quantityMilli).map((stretch) => ({
        line,
        stretch,
      })),
    );
  }
  if (repeated) {
    const asksForMoreGoods = taken.some(({ line }) => line.id !== SHIPPING_LINE_ID);
    return asksForMoreGoods
      ? { kind: "overlap", ...repeated }
      : { kind: "repeat", refundId: repeated.refundId };
  }
  return taken.length === 0 && earlier
    ? { kind: "repeat", refundId: earlier.refundId }
    : claimAll(taken, wish);
}
