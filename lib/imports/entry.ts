import type { Known } from "@/lib/domain/order";
import type { IncomingOrder } from "@/lib/orders/order-input";
import type { Question } from "./options";

export interface Skip {
  /** As a spreadsheet or an editor numbers it. In a JSON array, the position from 1. */
  row: number;
  order_id: string | null;
  message: string;
  option?: Question | "change_owners";
}

export type OrderDoubt = NonNullable<Known["doubts"]>[number];

/** What reading one order had to assume, or to leave out. */
export class Notes {
  /** By their cause, so that each is said once. */
  readonly doubts = new Map<string, OrderDoubt>();
  /** Each was assumed one way, and has an option that would settle it. */
  readonly questions: Skip[] = [];
  readonly unread = new Set<string>();
  /** The unread columns or keys that look like money or a date, each with what it holds. */
  readonly unsure = new Map<string, string>();
}

export interface ReadOrder {
  row: number;
  order: IncomingOrder;
  notes: Notes;
  /** `id` is null where the export has none, or a spreadsheet rounded it. */
  shopify?: { id: string | null; sharesName: boolean };
}

export type Entry = ReadOrder | Skip;

/**
 * A file that was checked to its end, so that one which cannot be read is refused before anything
 * is stored.
 */
export interface Orders {
  /** Near enough for a progress bar. */
  expected: number;
  /** As far as is known before the orders are read. */
  unread: string[];
  entries(): AsyncIterable<Entry>;
}
