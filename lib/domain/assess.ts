import {
  type Claim,
  type ClaimPlan,
  coversGoods,
  type LiveClaim,
  planClaims,
  SHIPPING_LINE_ID,
  shippingLine,
  type Wanted,
  type WantedClaims,
} from "./claims";
import { min } from "./decimal";
import { judge } from "./judge";
import type { Moment } from "./judge-dates";
import { judgeMoney, shippingAskedFor } from "./judge-money";
import {
  isHourly,
  type Order,
  type OrderLine,
  refundableMinor,
  toMilli,
  toQuantity,
  UNIT_MILLI,
  usedMinor,
} from "./order";
import { isExcluded, type Judgement, judgementOf, type Rule } from "./policy";
import { ok, type Refusal, type Result, refuse } from "./result";
import { hasRights, isWithdrawalByLaw, judgeRights } from "./rights";
import { ruleSaid } from "./rule-wording";
import { amountSaid, refuseSaying, type Saying, saying } from "./saying";

export interface Item {
  line_id: string;
  quantity: number;
}

export interface Ask extends Moment {
  /** Null means all that is left of the order. */
  items: Item[] | null;
  additional: boolean;
  claimedMinor: bigint | null;
  /** The customer left shipping out, so it does not come with the last of the goods. */
  withoutShipping?: boolean;
}

export type Assessment =
  | { kind: "new"; amountMinor: bigint; claims: Claim[]; judgement: Judgement }
  | { kind: "repeat"; refundId: string }
  | { kind: "refused"; refusal: Refusal };

function refused(refusal: Refusal): Assessment {
  return { kind: "refused", refusal };
}

/** `detail` is for staff and programs, where they get more than the customer does. */
function notDue(why: Saying, rule: Rule, detail?: string): Refusal {
  const refusal = refuseSaying("invalid", "not_due", [
    why,
    saying("run.rule", { rule: ruleSaid(rule) }),
  ]);
  return detail ? { ...refusal, message: `${detail}. The rule says: "${rule.text}"` } : refusal;
}

function whyClosed(order: Order, rule: Rule): Saying {
  const { statuses, within_days: days, law } = rule;
  const hasNoRight =
    hasRights(law?.countries ?? [], order) === false || order.status === "cancelled";
  if (isWithdrawalByLaw(rule) && hasNoRight)
    return saying("not_due.no_withdrawal", { order: order.id });
  const isCovered = !statuses || statuses.includes(order.status);
  return isCovered && days !== undefined
    ? saying("not_due.window", { order: order.id, days })
    : saying("not_due.status", { order: order.id, status: order.status });
}

function paidSoFar(order: Order): Saying {
  return saying("not_due.paid_so_far", {
    paid: amountSaid(order.paidMinor, order.currency),
    used: amountSaid(usedMinor(order), order.currency),
    left: amountSaid(refundableMinor(order), order.currency),
  });
}

export function nothingLeft(order: Order): Refusal {
  return refuseSaying(
    "invalid",
    "nothing_left",
    saying("not_due.nothing_left", { order: order.id, sums: paidSoFar(order) }),
  );
}

export function moreThanLeft(order: Order, askedMinor: bigint): Refusal {
  const asked = amountSaid(askedMinor, order.currency);
  return refuseSaying(
    "invalid",
    "claim_too_high",
    saying("not_due.too_high", { asked, order: order.id, sums: paidSoFar(order) }),
  );
}

/** Shipping is asked for as a line of its own. */
export function findLine(order: Order, lineId: string): OrderLine | undefined {
  const line = order.lines.find(({ id }) => id === lineId);
  if (line || ![SHIPPING_LINE_ID, "shipping"].includes(lineId.toLowerCase())) return line;
  return shippingLine(order);
}

export function namesShipping(order: Order, items: Item[] | null | undefined): boolean {
  return (items ?? []).some(({ line_id }) => findLine(order, line_id)?.id === SHIPPING_LINE_ID);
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
      return notDue(saying("not_due.no_shipping"), rule);
    if (isExcluded(line, rule))
      return notDue(saying("not_due.excluded", { item: line.name }), rule);
    const quantityMilli = toMilli(item.quantity) + (wanted.get(line.id)?.quantityMilli ?? 0);
    if (quantityMilli <= 0 || quantityMilli > line.quantityMilli) {
      return refuseSaying(
        "invalid",
        "bad_quantity",
        saying("not_due.quantity", { item: line.name, most: toQuantity(line.quantityMilli) }),
      );
    }
    if (!isHourly(line) && quantityMilli % UNIT_MILLI !== 0)
      return refuseSaying(
        "invalid",
        "bad_quantity",
        saying("not_due.whole_units", { item: line.name }),
      );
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
  if (goods.value.length === 0) return notDue(saying("not_due.all_excluded"), rule);
  return goods;
}

/** Shipping goes with the last of the goods, whether they are asked for at once or in turns. */
function planWithShipping(
  order: Order,
  rule: Rule,
  wish: WantedClaims,
  live: LiveClaim[],
): ClaimPlan {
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
  // After a withdrawal the law owes shipping, whatever a model read in the customer's words.
  const isWaived = ask.withoutShipping && !isWithdrawalByLaw(rule);
  const plan = isWaived ? planClaims(wish, live) : planWithShipping(order, rule, wish, live);
  if (plan.kind === "repeat") {
    return ask.additional
      ? refused(
          refuseSaying("invalid", "nothing_left", saying("not_due.all_used", { order: order.id })),
        )
      : plan;
  }
  if (plan.kind === "overlap") {
    const message = `${plan.line.name} is already in refund ${plan.refundId}. Ask again without it, or have a person confirm that this is for further units.`;
    const says = [saying("not_due.overlap", { item: plan.line.name })];
    return refused({ ...refuse("conflict", "partial_overlap", message), says });
  }
  if (plan.kind === "too_few") {
    const left = { item: plan.line.name, left: toQuantity(plan.freeMilli) };
    return refused(refuseSaying("invalid", "nothing_left", saying("not_due.too_few", left)));
  }

  const leftMinor = refundableMinor(order);
  if (ask.claimedMinor !== null && ask.claimedMinor > leftMinor)
    return { kind: "refused", refusal: moreThanLeft(order, ask.claimedMinor) };
  if (leftMinor === 0n) return { kind: "refused", refusal: nothingLeft(order) };
  const amountMinor = min(plan.amountMinor, leftMinor);
  const judgement = judgementOf([
    ...judge(order, rule, ask),
    ...judgeRights(order, rule, plan.claims),
    ...judgeMoney(order, { claims: plan.claims, others: live }),
    ...shippingAskedFor(order, { claims: plan.claims, others: live }),
  ]);
  const closing = judgement.facts.find((fact) => fact.bearing === "closes");
  if (closing)
    return { kind: "refused", refusal: notDue(whyClosed(order, rule), rule, closing.text) };
  if (amountMinor === 0n)
    return {
      kind: "refused",
      refusal: notDue(saying("not_due.comes_to_nothing"), rule),
    };
  return { kind: "new", amountMinor, claims: plan.claims, judgement };
}
