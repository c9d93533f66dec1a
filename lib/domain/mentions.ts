import type { Order, OrderLine } from "./order";

type Named = Pick<Order, "id" | "lines">;

const COMMON = new Set(["the", "and", "for", "with", "order", "item", "set", "new", "one"]);
const MIN_BARE_DIGITS = 4;

/** The request may go on beyond one order, or one item. */
const SEVERAL =
  /\b(?:both|all|every\w*|whatever|anything|each|orders|bookings|rentals|items|two|three|four|five|several|rest)\b/i;
const SOMETHING_ELSE = /\b(?:also|too\W*$|as well|another|other|second|plus|e-?mail)\b/i;

function squeezed(id: string): string {
  return id.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** "#W2611340" may be written "w2611340" or "2611340". */
export function isSpellingOf(orderId: string, written: string): boolean {
  const given = squeezed(written);
  return (
    given !== "" &&
    (given === squeezed(orderId) ||
      (given.length >= MIN_BARE_DIGITS && given === orderId.replace(/\D/g, "")))
  );
}

export function namesOrder(text: string): (orderId: string) => boolean {
  const tokens = new Set(text.split(/[\s,;:()!?'’]+/).map(squeezed));
  tokens.delete("");
  return (orderId) => {
    const digits = orderId.replace(/\D/g, "");
    return (
      tokens.has(squeezed(orderId)) || (digits.length >= MIN_BARE_DIGITS && tokens.has(digits))
    );
  };
}

function stems(text: string): Set<string> {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  return new Set(
    words
      .map((word) => word.replace(/(?<=..)(?:es|s|e)$/, ""))
      .filter((stem) => !COMMON.has(stem) && stem !== "th"),
  );
}

/** The words of a line's name, without the variant in brackets, that the text uses. */
function namedBy(text: string): (line: OrderLine) => string[] {
  const said = stems(text);
  return (line) => [...stems(line.name.replace(/\(.*/, ""))].filter((stem) => said.has(stem));
}

/**
 * The lines that the text names. A word that a fuller match already explains ("smart watch") does
 * not also name a lesser one ("watch strap").
 */
export function linesNamedIn(
  text: string,
  orders: Named[],
): { orderId: string; line: OrderLine }[] {
  const [names, named] = [namesOrder(text), namedBy(text)];
  const meant = orders.some(({ id }) => names(id)) ? orders.filter(({ id }) => names(id)) : orders;
  const found = meant
    .flatMap(({ id, lines }) => lines.map((line) => ({ orderId: id, line, words: named(line) })))
    .filter(({ words }) => words.length > 0);
  const isExplained = (words: string[]): boolean =>
    found.some(
      (other) =>
        other.words.length > words.length && words.every((word) => other.words.includes(word)),
    );
  return found
    .filter(({ words }) => !isExplained(words))
    .map(({ orderId, line }) => ({ orderId, line }));
}

/**
 * Orders that the text names come first, then those whose items it names. The rest keep their
 * order.
 */
export function byRelevance<T extends Named>(text: string, orders: T[]): T[] {
  const [names, named] = [namesOrder(text), namedBy(text)];
  const scored = orders.map((order) => ({
    order,
    score: (names(order.id) ? 1000 : 0) + new Set(order.lines.flatMap(named)).size,
  }));
  return scored.sort((a, b) => b.score - a.score).map(({ order }) => order);
}

/**
 * Whether a message asks about those lines of that order (all of them, for null) and nothing more.
 * In doubt it says no, which costs one more model call.
 */
export function isPlainlyAbout(
  text: string,
  done: { orderId: string; lineIds: string[] | null },
  orders: Named[],
): boolean {
  const order = orders.find(({ id }) => id === done.orderId);
  if (!order || SOMETHING_ELSE.test(text)) return false;
  const [names, named] = [namesOrder(text), namedBy(text)];
  const others = orders.filter((other) => other !== order);
  const leftOut = order.lines.filter(
    ({ id }) => done.lineIds !== null && !done.lineIds.includes(id),
  );
  if (others.some(({ id }) => names(id)) || leftOut.some((line) => named(line).length > 0))
    return false;
  const covered = new Set(order.lines.flatMap(named));
  if (leftOut.length > 0 && (covered.size === 0 || SEVERAL.test(text))) return false;
  if (others.length === 0) return true;
  if (others.some(({ lines }) => lines.flatMap(named).some((stem) => !covered.has(stem))))
    return false;
  return names(order.id)
    ? !/\b(?:orders|bookings|rentals)\b/i.test(text)
    : covered.size > 0 && !SEVERAL.test(text);
}
