import {
  type Claim,
  coversGoods,
  type LiveClaim,
  linesAndShipping,
  SHIPPING_LINE_ID,
  strayClaims,
  worthOfClaims,
} from "./claims";
import { sum } from "./decimal";
import { displayMinor } from "./money";
import { lineKey, type Order } from "./order";
import { type Fact, fact } from "./policy";
import { billedMinor, overpaidMinor, sharedByValue } from "./shares";

/** A refund's claims, beside those of the order's other live refunds. */
export interface Stake {
  claims: Claim[];
  others: LiveClaim[];
}

/** All that is left of the payment is the same sum, however its parts are reckoned. */
function takesAll(order: Order, { claims, others }: Stake): boolean {
  const wholeMinor = order.paidMinor - overpaidMinor(order);
  return claims.length > 0 && worthOfClaims(order, [...claims, ...others]) >= wholeMinor;
}

/** So is a percentage of the whole. */
function spansAll(order: Order, stake: Stake): boolean {
  const claims = stake.claims.map((claim) => ({ ...claim, percent: 100 }));
  return takesAll(order, stake) || takesAll(order, { claims, others: [] });
}

function sumsAgree(order: Order, stake: Stake): Fact[] {
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const billed = billedMinor(order);
  const text = `The order adds up to ${show(billed)}, but ${show(order.paidMinor)} was paid`;
  if (overpaidMinor(order) > 0n)
    return fact("silent", `${text}: perhaps twice. An overpayment is refunded apart`);
  return billed === order.paidMinor ? [] : fact(spansAll(order, stake) ? "fits" : "silent", text);
}

function howShared(order: Order, stake: Stake): Fact[] {
  const shared = spansAll(order, stake) ? "" : sharedByValue(order).join(" and ");
  return shared ? fact("fits", `These items' part of the ${shared} is worked out by value`) : [];
}

function doubts(order: Order, stake: Stake): Fact[] {
  return (order.known.doubts ?? []).flatMap(({ about, text }) => {
    if (about === "dates") return [];
    return fact(about === "items" && spansAll(order, stake) ? "fits" : "silent", text);
  });
}

/** The other items that the shop's record names, or else the one whose price it is exactly. */
function otherItemsRefunded(order: Order, { claims, others }: Stake): string | undefined {
  // An item that the desk refunds too explains nothing: it was paid twice, or is counted twice.
  const claimed = new Set([...claims, ...others].map(({ lineId }) => lineId));
  const lines = linesAndShipping(order);
  const named = lines.filter(({ refundedMinor }) => refundedMinor);
  const isItemised =
    sum(named.map((line) => line.refundedMinor ?? 0n)) >= order.refundedElsewhereMinor;
  if (isItemised)
    return named.some((line) => claimed.has(lineKey(line)))
      ? undefined
      : `for ${named.map(({ name }) => name).join(", ")}`;
  const fitting = lines.filter(({ shareMinor }) => shareMinor === order.refundedElsewhereMinor);
  const couldBeThese = worthOfClaims(order, claims) === order.refundedElsewhereMinor;
  if (couldBeThese || fitting.some((line) => claimed.has(lineKey(line)))) return undefined;
  return fitting[0] && `the price of ${fitting[0].name}`;
}

function refundedOutside(order: Order, stake: Stake): Fact[] {
  const { refundedElsewhereMinor: outsideMinor, currency } = order;
  if (outsideMinor === 0n) return [];
  const text = `${displayMinor(outsideMinor, currency)} was refunded outside the desk`;
  if (outsideMinor === worthOfClaims(order, stake.claims))
    return fact("silent", `${text}: the same amount, so perhaps for these items`);
  if (takesAll(order, { ...stake, others: [] })) return fact("fits", text);
  const others = otherItemsRefunded(order, stake);
  return others
    ? fact("fits", `${text}: ${others}`)
    : fact("silent", `${text}, perhaps for these items`);
}

function itemsStayed(order: Order, { claims, others }: Stake): Fact[] {
  const goods = claims.filter(({ lineId }) => lineId !== SHIPPING_LINE_ID);
  if (strayClaims(order, goods).length > 0)
    return fact("contradicts", "The order no longer lists all of these items");
  return strayClaims(order, others).length > 0
    ? fact(
        "silent",
        "Another refund was for an item that the order no longer lists, perhaps this one",
      )
    : [];
}

/** Shipping comes by itself with the last of the goods. Beside fewer, only the asker says it is owed. */
export function shippingAskedFor(order: Order, { claims, others }: Stake): Fact[] {
  const [goods] = claims.filter(({ lineId }) => lineId !== SHIPPING_LINE_ID);
  const hasShipping = claims.some(({ lineId }) => lineId === SHIPPING_LINE_ID);
  if (!goods || !hasShipping) return [];
  const live = [...others, ...claims.map((claim) => ({ ...claim, refundId: "" }))];
  return coversGoods(order, live, goods.reason)
    ? []
    : fact("silent", "It asks for shipping with only part of the order");
}

export function undisputed({ disputed }: Pick<Order, "disputed">): Fact[] {
  return disputed
    ? fact("contradicts", "The payment is disputed with the bank, so a refund could pay twice")
    : [];
}

/** What could make a refund's amount wrong. A doubt counts only where it could change it. */
export function judgeMoney(order: Order, stake: Stake): Fact[] {
  return [sumsAgree, howShared, doubts, refundedOutside, itemsStayed, undisputed].flatMap((check) =>
    check(order, stake),
  );
}
