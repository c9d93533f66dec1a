import { namesOrder } from "@/lib/domain/mentions";
import { type Order, toQuantity } from "@/lib/domain/order";
import { needsReturn } from "@/lib/domain/policy";
import { type Saying, saying } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";
import { OTHER, type Scope } from "./ask";
import { type Books, callsFor, merged, type PlannedCall } from "./calls";
import type { Good, Part, Picked } from "./choices";
import { picksOf } from "./picks";
import { REMEDIES, type Reading, type Wish } from "./reading";

/** What is answered from the records. */
export type Question =
  { about: "refunds" | "orders" | "returns"; orders: Order[] } | { about: "topic"; topic: string };

export interface Plan {
  calls: PlannedCall[];
  questions: Question[];
  says: Saying[];
  /** What a hand-over, the last call, tells staff. */
  forStaff: string[];
  /** Part of the message is none of the things that code can do. */
  needsMore: boolean;
}

const MAX_GOODS_OFFERED = 8;
const MAX_SUMMARY_LENGTH = 400;

function whichOf(goods: Good[]): Saying {
  if (goods.length === 0) return saying("ask.no_orders");
  if (goods.length > MAX_GOODS_OFFERED) return saying("ask.which_order");
  const items = goods.map(({ order, line }) =>
    saying("ask.item", { name: line.name, order: order.id }),
  );
  return saying("ask.which_items", { items });
}

function isRequest({ wants }: Wish): boolean {
  return wants === "cancel" || REMEDIES.some((remedy) => remedy === wants);
}

/** "All my orders" leaves out those that the wish cannot apply to, unless they are named. */
function applicable(parts: Part[], wish: Wish, said: string): Part[] {
  const names = namesOrder(said);
  const applies = ({ order: { id, status }, goods }: Part): boolean => {
    if (names(id)) return true;
    if (wish.wants === "cancel") return status === "placed" || goods.length > 0;
    return wish.reason !== "changed_mind" || status === "delivered" || status === "placed";
  };
  return parts.some(applies) ? parts.filter(applies) : parts;
}

function leavesSome({ order, goods }: Part): boolean {
  const whole = goods.filter(
    ({ good, quantity }) => quantity === null || quantity >= toQuantity(good.line.quantityMilli),
  );
  return goods.length > 0 && whole.length < order.lines.length;
}

/** A wish for a whole order takes all that is left, so its named goods go first, under their own rule. */
function restLast<Wanted extends { part: Part }>(wanted: Wanted[]): Wanted[] {
  const isRest = ({ part: { order, goods, shipping } }: Wanted): boolean =>
    goods.length === 0 &&
    !shipping &&
    wanted.some(({ part }) => part.order === order && part.goods.length > 0);
  return [...wanted.filter((each) => !isRest(each)), ...wanted.filter(isRest)];
}

/**
 * A tool cannot tell "another of the mugs" from the same mug again, so a second wish for some of a
 * line's units goes to staff.
 */
function furtherUnits({ goods }: Part, earlier: Picked[]): Picked[] {
  return goods.filter(({ good, quantity }) =>
    earlier.some(
      (had) =>
        had.good.line === good.line &&
        (had.quantity ?? Infinity) + (quantity ?? Infinity) <= toQuantity(good.line.quantityMilli),
    ),
  );
}

function planRequests(wishes: Wish[], scope: Scope, books: Books, plan: Plan): void {
  const unclear: Good[][] = [];
  const wanted = wishes.flatMap((wish) => {
    const picks = picksOf(wish, scope.choices, scope.said);
    if (picks.unclear) unclear.push(picks.unclear);
    if (picks.mayMeanEarlier) plan.questions.push({ about: "refunds", orders: [] });
    const parts = applicable(picks.parts, wish, scope.said);
    // One figure for several orders cannot be checked against any of them.
    const amount = parts.length === 1 ? wish.amount : null;
    return parts.map((part) => ({ part, wish: { ...wish, amount } }));
  });
  const asked: Picked[] = [];
  for (const { part, wish } of restLast(merged(wanted))) {
    const further = furtherUnits(part, asked);
    const goods = part.goods.filter((picked) => !further.includes(picked));
    for (const { good, quantity } of further)
      plan.forStaff.push(`Also asked for: ${wish.wants} of ${quantity} × ${good.label}.`);
    if (further.length > 0 && goods.length === 0 && !part.shipping) continue;
    const calls = callsFor({ ...part, goods }, wish, books);
    if (calls[0]?.name === "issue_refund") asked.push(...goods);
    if (calls[0]?.name === "cancel_order" && leavesSome(part) && part.order.status === "placed")
      plan.says.push(saying("run.cancels_whole", { order: part.order.id }));
    plan.calls.push(...calls);
  }
  if (unclear.length > 0) plan.says.push(whichOf([...new Set(unclear.flat())]));
}

function planMove(wish: Wish, scope: Scope, plan: Plan): void {
  const orders = scope.choices.orders.filter(({ startsAt }) => startsAt !== null);
  const goods = scope.choices.goods.filter(({ order }) => orders.includes(order));
  const { parts, unclear = goods } = picksOf(wish, { orders, goods }, scope.said);
  const order = parts.length === 1 ? parts[0]?.order : undefined;
  const time = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d/.exec(wish.starts_at ?? "")?.[0].replace(" ", "T");
  if (!order) plan.says.push(whichOf(unclear));
  else if (!time) plan.says.push(saying("ask.when", { order: order.id }));
  else
    plan.calls.push({ name: "change_booking", arguments: { order_id: order.id, starts_at: time } });
}

/** A request in the same message brings its own instructions, if its rule wants the goods back. */
function planSending(named: Order[], { rules }: Scope, plan: Plan): void {
  const reasons = plan.calls.flatMap((call) => call.arguments.reason ?? []);
  if (reasons.length === 0) plan.questions.push({ about: "returns", orders: named });
  else if (!rules.some((rule) => reasons.includes(rule.reason) && needsReturn(rule)))
    plan.says.push(saying("answer.keep_for_now"));
}

function planOther(wish: Wish, scope: Scope, plan: Plan): void {
  const names = namesOrder(scope.words);
  // An order number that goes with a request says nothing about a question beside it.
  const isActedOn = (id: string): boolean =>
    plan.calls.some((call) => call.arguments.order_id === id);
  const named = scope.choices.orders.filter(({ id }) => names(id) && !isActedOn(id));
  const { wants, topic, items } = wish;
  if (wants === "move_booking") planMove(wish, scope, plan);
  if (wants === "how_to_send_back") planSending(named, scope, plan);
  if (wants === "track_refund") plan.questions.push({ about: "refunds", orders: named });
  if (wants === "track_order") {
    const picked = items.length > 0 ? picksOf(wish, scope.choices, scope.said).parts : [];
    const orders = picked.length > 0 ? picked.map(({ order }) => order) : named;
    plan.questions.push({ about: "orders", orders });
  }
  if (wants === "question" && topic && scope.topics.includes(topic))
    plan.questions.push({ about: "topic", topic });
  else if (wants === "question" || wants === OTHER) plan.needsMore = true;
  if (wants === "person") plan.forStaff.push("The customer asked for a person.");
}

/** What code does about a reading. Each call still passes its tool's guards. */
export function planFor({ wishes }: Reading, scope: Scope, books: Books): Plan {
  const plan: Plan = { calls: [], questions: [], says: [], forStaff: [], needsMore: false };
  // Beside a wish that is clear, one that names nothing is a small model's echo of it.
  const isBlank = ({ words, items, except }: Wish): boolean =>
    !words && items.length + except.length === 0;
  const hasClear = wishes.some(
    (wish) => wish.wants === "track_refund" || (isRequest(wish) && !isBlank(wish)),
  );
  const requests = wishes.filter((wish) => isRequest(wish) && !(hasClear && isBlank(wish)));
  planRequests(requests, scope, books, plan);
  for (const wish of wishes.filter((each) => !isRequest(each))) planOther(wish, scope, plan);
  const summary = clip([...new Set(plan.forStaff)].join(" "), MAX_SUMMARY_LENGTH);
  if (summary) plan.calls.push({ name: "hand_off", arguments: { summary } });
  plan.calls = [...new Map(plan.calls.map((call) => [JSON.stringify(call), call])).values()];
  if (plan.needsMore || plan.calls.length + plan.questions.length + plan.says.length > 0)
    return plan;
  const isThanks = wishes.some(({ wants }) => wants === "thanks");
  return { ...plan, says: [saying(isThanks ? "answer.welcome" : "answer.hello")] };
}
