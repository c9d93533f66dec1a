import { shippingLine } from "@/lib/domain/claims";
import { byRelevance, isSpellingOf, linesNamedIn } from "@/lib/domain/mentions";
import type { Order, OrderLine, OrderStatus } from "@/lib/domain/order";
import { usedMinor } from "@/lib/domain/order";
import { clip } from "@/lib/domain/words";

const MAX_ORDERS = 12;
const MAX_LINES_OF_ORDER = 25;
const MAX_LINES = 80;
const MAX_NAME_LENGTH = 80;

export const SHIPPING = "shipping fee";

/** Names for every order in a state, which save a model from listing them. */
export const GROUPS = new Map<string, OrderStatus>([
  ["all pending orders", "placed"],
  ["all delivered orders", "delivered"],
]);

/** One line of one order, under a label that no other line has. */
export interface Good {
  order: Order;
  line: OrderLine;
  label: string;
  /** Its name without the variant, which its namesakes share. */
  kind: string;
}

/** A good, and how many of it. Null is all of them. */
export interface Picked {
  good: Good;
  quantity: number | null;
}

/** What a wish comes to on one order. With neither goods nor shipping, it is the whole order. */
export interface Part {
  order: Order;
  goods: Picked[];
  shipping: boolean;
}

/** All that a reading may name: the customer's own orders and goods, bounded. */
export interface Choices {
  orders: Order[];
  goods: Good[];
}

/** Shops' names may hold anything, and each must stay one entry of one line in the prompt. */
function tidy(name: string): string {
  return clip(name.replace(/[\s"\\<>;]+/g, " ").trim(), MAX_NAME_LENGTH);
}

function kindOf(line: OrderLine): string {
  return tidy(line.name.replace(/(?<=\S)\s*\(.*/s, ""));
}

export function orderLabel({ id }: Order): string {
  return `order ${tidy(id)}`;
}

function linesShown(words: string, order: Order): OrderLine[] {
  if (order.lines.length <= MAX_LINES_OF_ORDER) return order.lines;
  const named = linesNamedIn(words, [order]).map(({ line }) => line);
  return [...new Set([...named, ...order.lines])].slice(0, MAX_LINES_OF_ORDER);
}

/** A variant costs tokens and distracts a small model, so only namesakes show theirs. */
export function choicesFor(words: string, all: Order[]): Choices {
  const lines = byRelevance(words, all)
    .slice(0, MAX_ORDERS)
    .flatMap((order) => linesShown(words, order).map((line) => ({ order, line })))
    .slice(0, MAX_LINES)
    .map((good) => ({ ...good, kind: kindOf(good.line), name: tidy(good.line.name) }));
  const used = new Set<string>([SHIPPING]);
  const goods = lines.map(({ order, line, kind, name }): Good => {
    const namesakes = lines.filter((other) => other.kind === kind);
    const hasTwin = namesakes.some((other) => other.name === name && other.order !== order);
    const plain = namesakes.length > 1 ? name : kind;
    const wanted = hasTwin ? `${plain} of ${orderLabel(order)}` : plain;
    let label = wanted;
    for (let number = 2; used.has(label); number += 1) label = `${wanted} (${number})`;
    used.add(label);
    return { order, line, label, kind };
  });
  return { orders: [...new Set(goods.map(({ order }) => order))], goods };
}

export function goodsOf(order: Order, { goods }: Choices): Good[] {
  return goods.filter((good) => good.order === order);
}

export function namesakesOf(kind: string, { goods }: Choices): Good[] {
  return goods.filter((good) => good.kind.toLowerCase() === kind.toLowerCase());
}

export function paidForShipping(order: Order): boolean {
  return shippingLine(order).shareMinor > 0n;
}

export function orderNamed(name: string, { orders }: Choices): Order | undefined {
  const spelt = orders.filter(({ id }) => isSpellingOf(id, name.replace(/^order /i, "")));
  return (
    orders.find((order) => orderLabel(order) === name) ??
    (spelt.length === 1 ? spelt[0] : undefined)
  );
}

export function hasRefund(order: Order): boolean {
  return usedMinor(order) > 0n;
}

/** "Mug x2" is two of the mugs, unless that is a good's whole name. Null is all of them. */
export function counted(
  written: string,
  { goods }: Choices,
): { name: string; quantity: number | null } {
  const [, name, quantity] = /^(.+) x(\d{1,7}(?:\.\d{1,3})?)$/.exec(written) ?? [];
  const isName = goods.some(({ label, kind }) => label === written || kind === written);
  return name && !isName ? { name, quantity: Number(quantity) } : { name: written, quantity: null };
}
