import type { Db } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import { ok, type Result } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import type { IncomingOrder } from "@/lib/orders/order-input";
import { readBatches } from "./batches";
import type { Skip } from "./entry";
import type { ImportOptions, Question } from "./options";
import { type Columns, type Format, openOrderFile } from "./order-file";

const SHOWN_ROWS = 8;

export interface PreviewOrder {
  id: string;
  email: string;
  status: string;
  placedAt: string | null;
  items: string;
  paid: string;
  refunded: string;
}

export interface Preview {
  format: Format;
  columns: Columns | null;
  /** Why no order can be read, when only the columns could. */
  refusal: string | null;
  ready: number;
  /** One amount a currency, to hold against the shop's own figure. */
  paidTotals: string[];
  orders: PreviewOrder[];
  skippedCount: number;
  skipped: Skip[];
  /** The first row that raised each. */
  questions: Partial<Record<Question, Skip>>;
}

function previewOrder(order: IncomingOrder): PreviewOrder {
  return {
    id: order.id,
    email: order.customer.email,
    status: order.status,
    placedAt: order.placedAt?.toISOString() ?? null,
    items: clip(order.lines.map(({ name }) => name).join("; "), 60),
    paid: displayMinor(order.paidMinor, order.currency),
    refunded: displayMinor(order.refundedElsewhereMinor, order.currency),
  };
}

/**
 * Reads the whole file as an import would, and stores nothing. It stops early once nobody waits for
 * it.
 */
export async function previewImport(
  db: Db,
  path: string,
  options: ImportOptions,
  signal?: AbortSignal,
): Promise<Result<Preview>> {
  const file = await openOrderFile(db, path, options);
  if (!file.ok) return file;
  const { format, columns, check } = file.value;
  const preview: Preview = {
    format,
    columns,
    refusal: null,
    ready: 0,
    paidTotals: [],
    orders: [],
    skippedCount: 0,
    skipped: [],
    questions: {},
  };
  const checked = await check();
  if (!checked.ok)
    return checked.code === "missing_columns"
      ? ok({ ...preview, refusal: checked.message })
      : checked;
  const paidMinor = new Map<string, bigint>();
  for await (const { orders, skipped } of readBatches(db, checked.value, { save: false })) {
    if (signal?.aborted) break;
    preview.ready += orders.length;
    preview.skippedCount += skipped.length;
    preview.orders.push(
      ...orders
        .slice(0, SHOWN_ROWS - preview.orders.length)
        .map(({ order }) => previewOrder(order)),
    );
    preview.skipped.push(...skipped.slice(0, SHOWN_ROWS - preview.skipped.length));
    for (const { order } of orders)
      paidMinor.set(order.currency, (paidMinor.get(order.currency) ?? 0n) + order.paidMinor);
    for (const doubt of [...skipped, ...orders.map(({ zoneless }) => zoneless)]) {
      if (doubt?.option) preview.questions[doubt.option] ??= doubt;
    }
  }
  return ok({
    ...preview,
    paidTotals: [...paidMinor].map(([currency, minor]) => displayMinor(minor, currency)),
  });
}
