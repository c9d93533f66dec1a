import type { ToolName } from "@/lib/desk/settings/schema";
import type { Item } from "@/lib/domain/assess";
import { type LiveClaim, planClaims, SHIPPING_LINE_ID } from "@/lib/domain/claims";
import { isHourly, type Order, refundableMinor, toQuantity } from "@/lib/domain/order";
import { isExcluded, type Rule } from "@/lib/domain/policy";
import type { Part, Picked } from "./choices";
import { SHIPPING } from "./choices";
import { REMEDIES, type Wish } from "./reading";

export interface PlannedCall {
  name: ToolName;
  arguments: { order_id?: string; reason?: string; items?: Item[]; [field: string]: unknown };
}

export interface Books {
  rules: Rule[];
  claims: (LiveClaim & { orderId: string })[];
  now: Date;
}

const UNWANTED = "changed_mind";

function itemOf({ good: { line }, quantity }: Picked): Item {
  const all = toQuantity(line.quantityMilli);
  const asked = Math.min(quantity ?? all, all);
  return { line_id: line.id, quantity: isHourly(line) ? asked : Math.ceil(asked) };
}

/** Customers say "cancel" and "return" for either, so the order's state decides which it is. */
function isCancellation(order: Order, wish: Wish, { rules, now }: Books): boolean {
  const hasRule = (reason: string): boolean => rules.some((rule) => rule.reason === reason);
  if (wish.wants !== "cancel") {
    const isAhead = order.status === "placed" && (!order.startsAt || order.startsAt > now);
    return isAhead && wish.wants === "refund" && (wish.reason ?? UNWANTED) === UNWANTED;
  }
  if (order.status === "cancelled") return !hasRule("cancelled") || refundableMinor(order) === 0n;
  return order.status !== "delivered" || order.startsAt !== null || !hasRule(UNWANTED);
}

function reasonFor(order: Order, wish: Wish, { rules }: Books): string {
  const isCancelled =
    order.status === "cancelled" && rules.some(({ reason }) => reason === "cancelled");
  return isCancelled ? "cancelled" : (wish.reason ?? UNWANTED);
}

/** Goods that will be refused, or are a repeat, go alone, so that they hold up no others. */
function requestsFor(part: Part, reason: string, { rules, claims }: Books): Item[][] {
  const rule = rules.find((candidate) => candidate.reason === reason);
  const live = claims.filter(({ orderId }) => orderId === part.order.id);
  const obstacle = ({ good: { line } }: Picked): string => {
    if (!rule) return "";
    if (isExcluded(line, rule)) return line.id;
    const wanted = [{ line, quantityMilli: 1 }];
    const plan = planClaims({ reason, percent: rule.percent, wanted, additional: false }, live);
    return "refundId" in plan ? plan.refundId : "";
  };
  const requests = new Map([
    ["", part.shipping ? [{ line_id: SHIPPING_LINE_ID, quantity: 1 }] : []],
  ]);
  for (const picked of part.goods) {
    const key = obstacle(picked);
    requests.set(key, [...(requests.get(key) ?? []), itemOf(picked)]);
  }
  return [...requests.values()].filter((items) => items.length > 0);
}

/** The tool calls that a wish to cancel or to take goods back comes to on one order. */
export function callsFor(part: Part, wish: Wish, books: Books): PlannedCall[] {
  const { order } = part;
  if (!part.shipping && isCancellation(order, wish, books))
    return [{ name: "cancel_order", arguments: { order_id: order.id } }];
  const reason = reasonFor(order, wish, books);
  const ending = REMEDIES.find((remedy) => remedy === wish.wants && remedy !== "refund");
  const asked = {
    order_id: order.id,
    reason,
    ...(wish.amount && { claimed_amount: wish.amount }),
    ...(ending && { instead: ending }),
    ...(wish.except.includes(SHIPPING) && !part.shipping && { without_shipping: true }),
  };
  const requests = requestsFor(part, reason, books);
  return (requests.length > 0 ? requests : [undefined]).map((items) => ({
    name: "issue_refund",
    arguments: { ...asked, ...(items && { items }) },
  }));
}

/** Two wishes for goods of one order, for one reason, make one request. */
export function merged(wanted: { part: Part; wish: Wish }[]): { part: Part; wish: Wish }[] {
  const byKey = new Map<string, { part: Part; wish: Wish }>();
  for (const { part, wish } of wanted) {
    const wants = wish.wants === "cancel" ? "refund" : wish.wants;
    const isWhole = part.goods.length === 0 && !part.shipping;
    const key = JSON.stringify([part.order.id, wants, wish.reason ?? UNWANTED, isWhole]);
    const before = byKey.get(key);
    const { goods = [], shipping = false } = before?.part ?? {};
    const added = part.goods.filter(({ good }) =>
      goods.every((had) => had.good.line !== good.line),
    );
    byKey.set(key, {
      wish: { ...(before?.wish ?? wish), except: [...(before?.wish.except ?? []), ...wish.except] },
      part: { ...part, goods: [...goods, ...added], shipping: shipping || part.shipping },
    });
  }
  return [...byKey.values()];
}
