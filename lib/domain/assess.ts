import {
  type Claim,
  type ClaimPlan,
  coversGoods,
  type LiveClaim,
  planClaims,
  SHIPPING_LINE_ID,
  shippingLine,
  type Wanted,
  type Wish,
} from "./claims";
import { min } from "./decimal";
import { judge } from "./judge";
import type { Moment } from "./judge-dates";
import { judgeMoney } from "./judge-money";
import { displayMinor } from "./money";
import {
  isHourly,
  type Order,
  type OrderLine,
  refundableMinor,
  toMilli,
  toQuantity,
  UNIT_MILLI,
} from "./order";
import { isExcluded, type Judgement, judgementOf, type Rule } from "./policy";
import { ok, type Refusal, type Result, refuse } from "./result";
import { judgeRights } from "./rights";

export interface Item {
  line_id: string;
  quantity: number;
}

export interface Ask extends Moment {
  /** Null means all that is left of the order. */
  items: Item[] | null;
  additional: boolean;
  claimedMinor: bigint | null;
}

export type Assessment =
  | { kind: "new"; amountMinor: bigint; claims: Claim[]; judgement: Judgement }
  | { kind: "repeat"; refundId: string }
  | { kind: "refused"; refusal: Refusal };

function refused(...refusal: Parameters<typeof refuse>): Assessment {
  return { kind: "refused", refusal: refuse(...refusal) };
}

function notDue(why: string, rule: Rule): Refusal {
  return refuse("invalid", "not_due", `${why}. The rule says: "${rule.text}"`);
}

function paidSoFar(order: Order): string {
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  return `${show(order.paidMinor)} was paid, ${show(order.refundedElsewhereMinor + order.deskMinor)} is already refunded or requested, and ${show(refundableMinor(order))} is left`;
}

export function nothingLeft(order: Order): Refusal {
  return refuse(
    "invalid",
    "nothing_left",
    `There is nothing to refund on order ${order.id}: ${paidSoFar(order)}.`,
  );
}

export function moreThanLeft(order: Order, askedMinor: bigint): Refusal {
  return refuse(
    "invalid",
    "claim_too_high",
    `${displayMinor(askedMinor, order.currency)} is more than order ${order.id} can refund: ${paidSoFar(order)}. Check where that figure came from.`,
  );
}

/** Shipping is asked for as a line of its own. */
export function findLine(order: Order, lineId: string): OrderLine | undefined {
  const line = order.lines.find(({ id }) => id === lineId);
  if (line || ![SHIPPING_LINE_ID, "shipping"].includes(lineId.toLowerCase())) return line;
  return shippingLine(order);
}

function wantedItems(order: Order, rule: Rule, items: Item[]): Result<Wanted[]> {
  const wanted = new Map<string, Wanted & { quantityMilli: number }>();
  for (const item of items) {
    const line = findLine(order, item.line_id);
    if (!line) {
      const lines = order.lines.slice(0, 20).map(({ id, name }) => `${id} (${name})`);
      return refuse(
        "invalid",
        "unknown_line",
        `Order ${order.id} has no line "${item.line_id}". Its lines are: ${lines.join(", ")}.`,
      );
    }
    if (line.id === SHIPPING_LINE_ID && line.shareMinor === 0n)
      return notDue("Nothing was paid for shipping", rule);
    if (isExcluded(line, rule)) return notDue(`${line.name} is excluded`, rule);
    const quantityMilli = toMilli(item.quantity) + (wanted.get(line.id)?.quantityMilli ?? 0);
    if (quantityMilli <= 0 || quantityMilli > line.quantityMilli) {
      return refuse(
        "invalid",
        "bad_quantity",
        `The quantity of ${line.name} must be above 0 and at most ${toQuantity(line.quantityMilli)}.`,
      );
    }
    if (!isHourly(line) && quantityMilli % UNIT_MILLI !== 0)
      return refuse("invalid", "bad_quantity", `${line.name} is refunded in whole units.`);
    wanted.set(line.id, {
      line,
      quantityMilli:
        isHourly(line) && rule.pro_rata_hours === false ? line.quantityMilli : quantityMilli,
    });
  }
  return ok([...wanted.values()]);
}

function wantedUnits(order: Order, rule: Rule, items: Item[] | null): Result<Wanted[]> {
  const goods = items
    ? wantedItems(order, rule, items)
    : ok(
        order.lines
          .filter((line) => !isExcluded(line, rule))
          .map((line): Wanted => ({ line, quantityMilli: null })),
      );
  if (!goods.ok) return goods;
  if (goods.value.length === 0) return notDue("Every item of this order is excluded", rule);
  return goods;
}

/** Shipping goes with the last of the goods, whether they are asked for at once or in turns. */
function planWithShipping(order: Order, rule: Rule, wish: Wish, live: LiveClaim[]): ClaimPlan {
  const plan = planClaims(wish, live);
  const shipping = shippingLine(order);
  const isAskedFor = wish.wanted.some(({ line }) => line.id === SHIPPING_LINE_ID);
  if (isAskedFor || shipping.shareMinor === 0n) return plan;
  const isWhole = wish.wanted.every(({ quantityMilli }) => quantityMilli === null);
  if (plan.kind !== "new" && !isWhole) return plan;
  const added = plan.kind === "new" ? plan.claims.map((claim) => ({ ...claim, refundId: "" })) : [];
  if (!coversGoods(order, [...live, ...added], rule.reason)) return plan;
  const wanted = [...wish.wanted, { line: shipping, quantityMilli: null }];
  return planClaims({ ...wish, wanted }, live);
}

/**
 * What a request comes to under a rule. The amount comes from the order and the rule, never from
 * the asker.
 */
export function assess(order: Order, rule: Rule, ask: Ask, live: LiveClaim[]): Assessment {
  const wanted = wantedUnits(order, rule, ask.items);
  if (!wanted.ok) return { kind: "refused", refusal: wanted };
  const { reason, percent } = rule;
  const wish = { reason, percent, wanted: wanted.value, additional: ask.additional };
  const plan = planWithShipping(order, rule, wish, live);
  if (plan.kind === "repeat") {
    return ask.additional
      ? refused(
          "invalid",
          "nothing_left",
          `Every unit of order ${order.id} is already in a refund.`,
        )
      : plan;
  }
  if (plan.kind === "overlap") {
    return refused(
      "conflict",
      "partial_overlap",
      `${plan.line.name} is already in refund ${plan.refundId}. Ask again without it, or have a person confirm that this is for further units.`,
    );
  }
  if (plan.kind === "too_few")
    return refused(
      "invalid",
      "nothing_left",
      `Only ${toQuantity(plan.freeMilli)} of ${plan.line.name} can still be refunded.`,
    );

  const leftMinor = refundableMinor(order);
  if (ask.claimedMinor !== null && ask.claimedMinor > leftMinor)
    return { kind: "refused", refusal: moreThanLeft(order, ask.claimedMinor) };
  if (leftMinor === 0n) return { kind: "refused", refusal: nothingLeft(order) };
  const amountMinor = min(plan.amountMinor, leftMinor);
  const judgement = judgementOf([
    ...judge(order, rule, ask),
    ...judgeRights(order, rule, plan.claims),
    ...judgeMoney(order, { claims: plan.claims, others: live }),
  ]);
  const closing = judgement.facts.find((fact) => fact.bearing === "closes");
  if (closing) return { kind: "refused", refusal: notDue(closing.text, rule) };
  if (amountMinor === 0n)
    return {
      kind: "refused",
      refusal: notDue("The refund for these items comes to nothing", rule),
    };
  return { kind: "new", amountMinor, claims: plan.claims, judgement };
}
