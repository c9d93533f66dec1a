import { isRecord } from "@/lib/desk/settings/merge-patch";
import { clip, storable } from "@/lib/domain/words";
import { parseOrder } from "@/lib/orders/order-input";
import { dateKeys, orderSchema } from "@/lib/orders/order-schema";
import { isDoubt, keyword } from "./cell-text";
import { plain } from "./columns";
import { orderShownBy, readDate } from "./dates";
import { type Entry, Notes, type OrderDoubt } from "./entry";
import { shortDecimal } from "./numbers";
import type { ImportOptions } from "./options";
import { STATUSES } from "./order-status";
import { asText, parseDroppingExtras } from "./parse-extras";
import { isHarmless, noteUnread } from "./unread";

const TIMES: string[] = [...dateKeys, "updated_at"];
const AMOUNTS =
  "shipping tax discount paid refunded_elsewhere shipping_tax shipping_discount".split(" ");
const LINE_AMOUNTS = ["unit_price", "tax", "discount", "refunded"];
const ORDER_KEYS = spellings(Object.keys(orderSchema.shape), {
  refunded_elsewhere: "refunded|refunded amount|amount refunded|total refunded",
  placed_at: "created at|order date",
});
const LINE_KEYS = spellings(Object.keys(orderSchema.shape.lines.element.shape), {
  quantity: "qty",
});
const CUSTOMER_KEYS = spellings(["email", "name", "locale"], { locale: "language" });
const PAYMENT_KEYS = spellings(["provider", "reference"]);
/** Beyond this, a JSON number may already have lost its cents. */
const LARGEST_EXACT_AMOUNT = 1e12;

type Json = Record<string, unknown>;

/** The format's own key for each plain spelling of it, so that `deliveredAt` is `delivered_at`. */
function spellings(keys: string[], others: Record<string, string> = {}): Map<string, string> {
  return new Map(
    keys.flatMap((key) =>
      [key, ...(others[key]?.split("|") ?? [])].map((name) => [plain(name), key] as const),
    ),
  );
}

function spellAmounts(holder: Json, keys: string[]): void {
  for (const key of keys) {
    const value = holder[key];
    if (typeof value === "number" && value < LARGEST_EXACT_AMOUNT)
      holder[key] = shortDecimal(value);
  }
}

/** Reads an order that a program wrote in roughly the desk's format. */
class JsonOrder {
  readonly notes = new Notes();
  /** The file's name for each key that it spells another way. */
  readonly names = new Map<string, string>();

  constructor(
    readonly row: number,
    readonly id: string | null,
    readonly options: ImportOptions,
  ) {}

  read(given: Json): Json {
    const order = this.withKnownKeys(given, ORDER_KEYS, "");
    spellAmounts(order, AMOUNTS);
    for (const key of TIMES)
      if (typeof order[key] === "string") order[key] = this.time(key, order[key]);
    if (typeof order.status === "string") order.status = this.status(order.status);
    if (isRecord(order.customer))
      order.customer = this.withKnownKeys(order.customer, CUSTOMER_KEYS, "customer.");
    if (isRecord(order.payment))
      order.payment = this.withKnownKeys(order.payment, PAYMENT_KEYS, "payment.");
    if (Array.isArray(order.lines))
      order.lines = order.lines.map((line) => (isRecord(line) ? this.line(line) : line));
    return order;
  }

  /** Words that also say something about the money, such as "refunded", stay refused. */
  private status(given: string): string {
    const word = keyword(given.trim());
    return /^(placed|shipped|dispatched|delivered|cancell?ed)$/.test(word)
      ? (STATUSES.get(word) ?? given)
      : given;
  }

  private line(given: Json): Json {
    const line = this.withKnownKeys(given, LINE_KEYS, "lines.");
    spellAmounts(line, LINE_AMOUNTS);
    // "1.000" is left alone, as it could be a thousand.
    if (typeof line.quantity === "string" && /^\s*\d+(\.\d\d?)?\s*$/.test(line.quantity))
      line.quantity = Number(line.quantity);
    return line;
  }

  private time(key: string, cell: string): string {
    const order = this.options.date_order ?? orderShownBy(cell);
    const date = readDate(cell.trim(), { order, timeZone: this.options.time_zone });
    if (!isDoubt(date)) return date;
    if (date.option !== "time_zone" || key === "starts_at") return cell;
    const message = `${this.names.get(key) ?? key}: has no time zone.`;
    this.notes.questions.push({ row: this.row, order_id: this.id, message, option: "time_zone" });
    return readDate(cell.trim(), { order, timeZone: "UTC" }) as string;
  }

  private withKnownKeys(given: Json, keys: Map<string, string>, path: string): Json {
    const known: Json = {};
    for (const [name, value] of Object.entries(given)) {
      const key = keys.get(plain(name));
      if (key && (key === name || !(key in given || key in known))) {
        known[key] = value;
        if (key !== name) this.names.set(path + key, path + name);
      } else {
        const cell = isHarmless(name) ? "" : storable(asText(value));
        noteUnread(this.notes, { name: storable(path + name), cell }, this.options.ignore);
      }
    }
    return known;
  }
}

export function jsonEntry(row: number, value: unknown, options: ImportOptions): Entry {
  const given = isRecord(value) ? value.id : undefined;
  const named = typeof given === "string" || typeof given === "number";
  const id = named ? clip(storable(String(given)), 200) : null;
  const reader = new JsonOrder(row, id, options);
  const { notes, names } = reader;
  const input = isRecord(value) ? reader.read(value) : null;
  const guessed = new Map<string, OrderDoubt["about"]>(
    [...names.keys()].map((key) => [key, TIMES.includes(key) ? "dates" : "money"]),
  );
  const nameOf = (key: string): string => storable(names.get(key) ?? key);
  const order = input
    ? parseDroppingExtras(input, notes, { nameOf, guessed, ignored: options.ignore })
    : parseOrder(value);
  return order.ok
    ? { row, order: order.value, notes }
    : { row, order_id: id, message: order.message };
}
