import type { IncomingOrder } from "@/lib/orders/order-input";
import type { Question } from "./options";

export interface Skip {
  /** As a spreadsheet or an editor numbers it. In a JSON array, the position from 1. */
  row: number;
  order_id: string | null;
  message: string;
  option?: Question;
}

export interface ReadOrder {
  row: number;
  order: IncomingOrder;
  /** The first of its times that had no zone, and was read as UTC. */
  zoneless?: Skip;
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
  entries(): AsyncIterable<Entry>;
}
