import { linesNamedIn } from "@/lib/domain/mentions";
import { type Order, toQuantity } from "@/lib/domain/order";
import {
  type Choices,
  counted,
  type Good,
  GROUPS,
  goodsOf,
  orderNamed,
  type Part,
  type Picked,
  SHIPPING,
} from "./choices";
import type { Wish } from "./reading";

// What a wish leaves out: "all but the drum".

function isCalled(name: string, { label, kind }: Good): boolean {
  return [label, kind].some((own) => own.toLowerCase() === name.toLowerCase());
}

/** A server without schemas can name as kept what is nothing of the customer's. */
export function keepsUnknown({ except }: Wish, choices: Choices): boolean {
  const isKnown = (name: string): boolean =>
    name === SHIPPING ||
    GROUPS.has(name) ||
    orderNamed(name, choices) !== undefined ||
    choices.goods.some((good) => isCalled(name, good));
  return except.some((written) => written !== "" && !isKnown(counted(written, choices).name));
}

export function withoutKept(
  parts: Part[],
  except: string[],
  choices: Choices,
  isNamed: (order: Order) => boolean,
): Part[] {
  const kept = except.map((name) => counted(name, choices));
  // Small models take the first of several twins, even from an order that nobody mentioned.
  const strays = choices.goods.filter(
    ({ order }) => !isNamed(order) && parts.every((part) => part.order !== order),
  );
  const isOfTwin = (name: string, { line }: Good): boolean =>
    strays.some((stray) => stray.label === name && stray.line.name === line.name);
  const keeping = (good: Good): (typeof kept)[number] | undefined =>
    kept.find(({ name }) => isCalled(name, good) || isOfTwin(name, good));
  const left = (picked: Picked): Picked[] => {
    const keeps = keeping(picked.good);
    if (!keeps) return [picked];
    const all = toQuantity(picked.good.line.quantityMilli);
    const quantity = Math.min(picked.quantity ?? all, all - (keeps.quantity ?? all));
    return quantity > 0 ? [{ ...picked, quantity }] : [];
  };
  // Small models also name, as kept, the one order that they take the goods from.
  const isKept = ({ order }: Part): boolean =>
    parts.length > 1 && kept.some(({ name }) => orderNamed(name, choices) === order);
  return parts.flatMap((part) => {
    const { order, goods, shipping } = part;
    const own = goodsOf(order, choices);
    if (isKept(part)) return [];
    if (!own.some(keeping)) return part;
    const whole = order.lines.map(
      (line): Picked => ({
        good: own.find((good) => good.line === line) ?? { order, line, label: "", kind: "" },
        quantity: null,
      }),
    );
    const rest = (goods.length > 0 || shipping ? goods : whole).flatMap(left);
    return rest.length > 0 || shipping ? { ...part, goods: rest } : [];
  });
}

/** In "I keep the hat, and the rest goes back", the hat only says which order is meant. */
export function namesOnlyKept({ items, except, words }: Wish, choices: Choices): boolean {
  if (except.length === 0 || !items.every((name) => except.includes(name))) return false;
  if (items.length === 0) return true;
  const isOfUnits = items.some((name) => counted(name, choices).quantity !== null);
  const isAskedFor = choices.orders.some((order) => linesNamedIn(words ?? "", [order]).length > 0);
  return Boolean(words) && !isAskedFor && !isOfUnits;
}

/** A model may list shipping both with the goods and as left out. */
export function withoutKeptShipping(items: string[], { except }: Wish): string[] {
  const goods = items.filter((name) => name !== SHIPPING);
  return except.includes(SHIPPING) && goods.length > 0 ? goods : items;
}
