import { isRecord } from "@/lib/desk/settings/merge-patch";
import type { Result } from "@/lib/domain/result";
import { type IncomingOrder, parseOrder } from "@/lib/orders/order-input";
import type { Notes, OrderDoubt } from "./entry";
import { noteUnread } from "./unread";

const MAX_DOUBTS = 10;

/** The keys that an order can do without, and what is in doubt when it has to. */
const EXTRAS = new Map<string, OrderDoubt["about"] | undefined>([
  ["lines.tax", "money"],
  ["lines.discount", "money"],
  ["lines.refunded", "money"],
  ["lines.sku", undefined],
  ["shipping_tax", "money"],
  ["shipping_discount", "money"],
  ["tax_included", "money"],
  ["disputed", "money"],
  ["dispatch_only", "dates"],
  ["shipped_at", "dates"],
  ["updated_at", undefined],
  ["dates_only", "dates"],
  ["tracking", undefined],
  ["country", undefined],
  ["postcode", undefined],
  ["customer.locale", undefined],
]);

export interface Naming {
  /** What the file calls a key of the order, such as "lines.tax". */
  nameOf(key: string): string;
  /** Further keys to drop if they are refused, as they were only guessed from another name. */
  guessed?: Map<string, OrderDoubt["about"]>;
  ignored?: string[];
}

export function asText(value: unknown): string {
  if (typeof value !== "object" || value === null) return String(value ?? "");
  // Never the content, which can be nested too deep to write out.
  return Object.keys(value).length === 0 ? "" : "several values";
}

/** Parses an order with its doubts. An extra that is refused is dropped, and named as unread. */
export function parseDroppingExtras(
  input: Record<string, unknown>,
  notes: Notes,
  { nameOf, guessed, ignored }: Naming,
): Result<IncomingOrder> {
  const doubts = [...(Array.isArray(input.doubts) ? input.doubts : []), ...notes.doubts.values()];
  const order = parseOrder({ ...input, doubts: doubts.slice(0, MAX_DOUBTS) });
  if (order.ok) return order;
  const [, within = "", own = ""] = /^(lines\.\d+\.|customer\.)?(\w+)/.exec(order.message) ?? [];
  const key = within.replace(/\d+\./, "") + own;
  const holders = (within ? [input[key.split(".")[0] ?? ""]].flat() : [input])
    .filter(isRecord)
    .filter((holder) => holder[own] !== undefined);
  if (holders.length === 0 || !(EXTRAS.has(key) || guessed?.has(key))) return order;
  const about = EXTRAS.get(key) ?? guessed?.get(key);
  noteUnread(
    notes,
    { name: nameOf(key), cell: about ? asText(holders[0]?.[own]) : "", about },
    ignored,
  );
  for (const holder of holders) holder[own] = undefined;
  return parseDroppingExtras(input, notes, { nameOf, guessed, ignored });
}
