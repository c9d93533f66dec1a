import { linesNamedIn, namesOrder } from "@/lib/domain/mentions";
import { type Order, type OrderStatus, refundableMinor } from "@/lib/domain/order";
import {
  type Choices,
  counted,
  type Good,
  GROUPS,
  goodsOf,
  hasRefund,
  namesakesOf,
  orderNamed,
  type Part,
  paidForShipping,
  SHIPPING,
} from "./choices";
import { keepsUnknown, namesOnlyKept, withoutKept, withoutKeptShipping } from "./kept";
import type { Wish } from "./reading";

export interface Picks {
  parts: Part[];
  /** Set when the customer must be asked: what they might mean. */
  unclear?: Good[];
  /** Nothing was named, and the customer has a refund already. */
  mayMeanEarlier?: boolean;
}

interface Context {
  choices: Choices;
  /** The customer's message, with those just before it. */
  said: string;
  isNamed(order: Order): boolean;
  /** Whether an order is in the state that the wish is usually about. */
  fits(order: Order): boolean;
}

/** Words that point at nothing. They can only lead to a question, never to a refusal. */
const VAGUE =
  /\b(?:an?|the|my|this|that|it|some|something|of|for|i|bought|recent|items?|product|purchase|order|payment|refund|money|back)\b|\P{L}/giu;

const USUAL_STATES: Partial<Record<Wish["wants"], OrderStatus[]>> = {
  cancel: ["placed"],
  move_booking: ["placed"],
  track_order: ["placed", "shipped"],
};

function firstSome<T>(...lists: T[][]): T[] {
  return lists.find((list) => list.length > 0) ?? [];
}

function narrowed(goods: Good[], { isNamed, fits }: Context): Good[] {
  const named = goods.filter(({ order }) => isNamed(order));
  const fitting = goods.filter(({ order }) => fits(order));
  return firstSome(
    named.filter((good) => fitting.includes(good)),
    named,
    fitting,
    goods,
  );
}

/**
 * The goods that a name can mean. Small models take the first of several namesakes, so their
 * choice stands only where the customer's order number, or the order's state, agrees with it.
 */
function goodsCalled(name: string, context: Context): Good[] {
  const { choices, isNamed, fits } = context;
  const good = choices.goods.find(({ label }) => label.toLowerCase() === name.toLowerCase());
  const namesakes = namesakesOf(good?.kind ?? name, choices);
  const likely = narrowed(namesakes, context);
  if (!good) return likely;
  const isElsewhere = likely.every(({ order }) => isNamed(order) && fits(order));
  const stands = likely.includes(good) || (fits(good.order) && !isElsewhere);
  if (!stands) return likely;
  const isTwin = ({ line }: Good): boolean =>
    line.name === good.line.name && line.unitPriceMinor === good.line.unitPriceMinor;
  return likely.includes(good) ? likely.filter(isTwin) : [good];
}

function isGuess({ words }: Wish, parts: Part[], { said, isNamed }: Context): boolean {
  if (typeof words !== "string" || words.replace(VAGUE, "") !== "") return false;
  return parts.some(({ order, goods }) => {
    const named = linesNamedIn(said, [order]).map(({ line }) => line);
    return goods.length > 0 && order.lines.length > 1
      ? goods.some(({ good }) => !named.includes(good.line))
      : !isNamed(order) && named.length === 0;
  });
}

/** With no item named, an order is meant only where it is the one that could be. */
function byDefault(wish: Wish, context: Context): Picks {
  const { choices, said } = context;
  const open = choices.goods.filter(({ order }) => refundableMinor(order) > 0n);
  const lines = linesNamedIn(said, choices.orders).map(({ line }) => line);
  const named = choices.goods.filter(({ line }) => lines.includes(line));
  const [only, ...others] = narrowed(firstSome(named, open, choices.goods), context);
  if (!only) return { parts: [], unclear: [] };
  const isOfOrder = wish.wants === "cancel" || ["late", "not_received"].includes(wish.reason ?? "");
  const isWhole = isOfOrder
    ? others.every(({ order }) => order === only.order)
    : only.order.lines.length === 1 && others.length === 0;
  // "My refund" is as likely to mean the earlier one.
  const isPointedAt = named.length > 0 || context.isNamed(only.order);
  const mayMeanEarlier = wish.wants !== "cancel" && !isPointedAt && choices.orders.some(hasRefund);
  if (mayMeanEarlier) return { parts: [], unclear: [only, ...others], mayMeanEarlier };
  return isWhole
    ? { parts: [{ order: only.order, goods: [], shipping: false }] }
    : { parts: [], unclear: [only, ...others] };
}

function namedParts(written: string[], context: Context): Picks {
  const { choices } = context;
  const items = written.map((name) => counted(name, choices));
  const parts = new Map<Order, Part>();
  const partOf = (order: Order): Part => {
    const part = parts.get(order) ?? { order, goods: [], shipping: false };
    parts.set(order, part);
    return part;
  };
  const isPicked = (good: Good): boolean =>
    parts.get(good.order)?.goods.some((picked) => picked.good === good) ?? false;
  let unclear: Good[] | undefined;
  for (const { name, quantity } of items.filter((item) => item.name !== SHIPPING)) {
    const order = orderNamed(name, choices);
    const group = choices.orders.filter(({ status }) => status === GROUPS.get(name));
    for (const each of order ? [order] : group) partOf(each);
    if (order || GROUPS.has(name)) continue;
    const found = goodsCalled(name, context);
    const isListed = ({ label }: Good): boolean => items.some((item) => item.name === label);
    const isOneOfTwins =
      found.every((good) => good.order === found[0]?.order) && found.some(isListed);
    const meant = found.length === 1 || found.every(isListed) ? found : [];
    const chosen = firstSome(meant, isOneOfTwins ? found.filter(isListed) : []);
    if (chosen.length === 0) unclear = [...(unclear ?? []), ...firstSome(found, choices.goods)];
    for (const good of chosen)
      if (!isPicked(good)) partOf(good.order).goods.push({ good, quantity });
  }
  if (items.some(({ name }) => name === SHIPPING)) {
    const paid = choices.orders.filter(paidForShipping);
    const picked = paid.filter((order) => parts.has(order));
    const meant = firstSome(picked, paid.filter(context.isNamed), paid);
    if (picked.length > 0 || meant.length === 1)
      for (const order of meant) partOf(order).shipping = true;
    else unclear = meant.flatMap((order) => goodsOf(order, choices));
  }
  return { parts: [...parts.values()], unclear: unclear && [...new Set(unclear)] };
}

/** For "the lamp", a small model lists every lamp. The bare name leads to a question instead. */
function itemsMeant({ items, except, words }: Wish, choices: Choices): string[] {
  const namesakes = namesakesOf((words ?? "").replace(/^(?:the|my) /i, ""), choices);
  const listed = namesakes.filter(({ label }) => items.includes(label));
  if (listed.length < 2 || except.length > 0) return items;
  return items.map((name) => listed.find(({ label }) => label === name)?.kind ?? name);
}

/**
 * Turns a wish's names into lines of the customer's orders, and does its set arithmetic. Where it
 * would have to guess, it gives a question instead.
 */
export function picksOf(wish: Wish, choices: Choices, said: string): Picks {
  const names = namesOrder(said);
  const states = USUAL_STATES[wish.wants] ?? ["delivered"];
  const context: Context = {
    choices,
    said,
    isNamed: ({ id }) => names(id),
    fits: ({ status }) => states.includes(status),
  };
  const named = namedParts(withoutKeptShipping(itemsMeant(wish, choices), wish), context);
  if (namesOnlyKept(wish, choices)) {
    const around = namedParts(wish.except, context).parts;
    const wholes = around.map(({ order }) => ({ order, goods: [], shipping: false }));
    named.parts = wholes.length === 1 ? wholes : [];
  }
  const isEmpty = named.parts.length === 0 && !named.unclear;
  if (isEmpty || isGuess(wish, named.parts, context)) return byDefault(wish, context);
  const parts = keepsUnknown(wish, choices)
    ? []
    : withoutKept(named.parts, wish.except, choices, context.isNamed);
  if (parts.length === 0 && !named.unclear)
    return { parts, unclear: named.parts.flatMap(({ order }) => goodsOf(order, choices)) };
  return { parts, unclear: named.unclear };
}
