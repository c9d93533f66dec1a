import type { Db } from "@/lib/db/types";
import type { Refusal } from "@/lib/domain/result";
import type { Entry, Orders, ReadOrder, Skip } from "./entry";
import { settleShopifyIds } from "./shopify-ids";

const BATCH_SIZE = 500;

export interface Batch {
  /** No two have the same id, in this batch or across the file. */
  orders: ReadOrder[];
  skipped: Skip[];
}

async function* inGroups(entries: AsyncIterable<Entry>): AsyncGenerator<Entry[]> {
  let group: Entry[] = [];
  for await (const entry of entries) {
    if (group.push(entry) < BATCH_SIZE) continue;
    yield group;
    group = [];
  }
  if (group.length > 0) yield group;
}

/** A file's orders under the ids that they are stored by. A preview passes `save: false`. */
export async function* readBatches(
  db: Db,
  orders: Orders,
  { save }: { save: boolean },
): AsyncGenerator<Batch> {
  const firstRows = new Map<string, number>();
  for await (const group of inGroups(orders.entries())) {
    const read = group.filter((entry) => "order" in entry);
    const batch: Batch = { orders: [], skipped: group.filter((entry) => "message" in entry) };
    for (const entry of read[0]?.shopify ? await settleShopifyIds(db, read, { save }) : read) {
      if ("message" in entry) batch.skipped.push(entry);
      else if (firstRows.has(entry.order.id)) {
        const message = `Row ${firstRows.get(entry.order.id)} has the same order, and was used instead.`;
        batch.skipped.push({ row: entry.row, order_id: entry.order.id, message });
      } else {
        firstRows.set(entry.order.id, entry.row);
        batch.orders.push(entry);
      }
    }
    yield batch;
  }
}

export function refusedRow(
  { row, order }: Pick<ReadOrder, "row" | "order">,
  { code, message }: Refusal,
): Skip {
  return {
    row,
    order_id: order.id,
    message,
    ...(code === "other_owner" && { option: "change_owners" }),
  };
}
