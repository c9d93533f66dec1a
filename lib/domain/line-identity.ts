import { lineKey, type OrderLine } from "./order";

const nameOf = ({ name }: OrderLine): string => name.trim().toLowerCase();

/** Surest first. A line that shares only its id, at another name and price, is another item. */
const LIKENESSES: ((line: OrderLine) => unknown[] | null)[] = [
  (line) => [line.id, nameOf(line), line.sku ?? "", line.unitPriceMinor],
  (line) => (line.sku ? [line.sku, line.id] : null),
  (line) => (line.sku ? [line.sku] : null),
  (line) => [nameOf(line), line.unitPriceMinor],
  (line) => [nameOf(line), line.id],
  (line) => [nameOf(line)],
  (line) => [line.id, line.unitPriceMinor],
];

/**
 * Gives each line of an order's new version the key that its item had, so that claims follow the
 * item and not the shop's number for it. A new item gets a key that was never used or `claimed`.
 */
export function keepIdentities(
  before: OrderLine[],
  after: OrderLine[],
  claimed: string[],
): OrderLine[] {
  const keys = new Map<OrderLine, string>();
  const free = new Set(before);
  for (const likeness of LIKENESSES) {
    const markOf = (line: OrderLine): string | undefined => likeness(line)?.join("\n");
    const marks = new Map([...free].map((line) => [line, markOf(line)]));
    for (const line of after.filter((one) => !keys.has(one))) {
      const mark = markOf(line);
      const same = mark && [...free].find((old) => marks.get(old) === mark);
      if (!same) continue;
      keys.set(line, lineKey(same));
      free.delete(same);
    }
  }
  const used = new Set([...before.map(lineKey), ...claimed]);
  return after.map((line) => {
    let key = keys.get(line) ?? line.id;
    while (!keys.has(line) && used.has(key)) key += "+";
    used.add(key);
    return key === line.id ? line : { ...line, key };
  });
}
