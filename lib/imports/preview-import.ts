import type { Desk } from "@/lib/desk/desk";
import { displayMinor } from "@/lib/domain/money";
import { ok, type Result } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import type { IncomingOrder } from "@/lib/orders/order-input";
import { foreseeOrders } from "@/lib/refunds/compare-orders";
import { readBatches, refusedRow } from "./batches";
import type { ReadOrder, Skip } from "./entry";
import { Findings, type Questions } from "./findings";
import type { ImportOptions } from "./options";
import { type Columns, type Format, openOrderFile, sourceOf } from "./order-file";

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
  guessedEncoding?: string;
  /** Created, updated and unchanged. */
  ready: number;
  changes: Record<"created" | "updated" | "unchanged" | "older", number>;
  /** Orders that the file would give to another customer, whether or not it may. */
  ownerChanges: number;
  doubtful: number;
  firstDoubt?: Findings["firstDoubt"];
  unread: string[];
  /** Those of the unread that look like money or a date, each with an example. */
  unsure: [name: string, example: string][];
  /** One amount a currency, to hold against the shop's own figure. */
  paidTotals: string[];
  orders: PreviewOrder[];
  skippedCount: number;
  skipped: Skip[];
  questions: Questions;
}

function previewOrder(order: IncomingOrder): PreviewOrder {
  return {
    id: order.id,
    email: order.customer.email,
    status: order.status,
    placedAt:
      order.placedAt
        ?.toISOString()
        .slice(0, order.known.days?.includes("placedAt") ? 10 : undefined) ?? null,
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
  { db, clock, shop }: Desk,
  path: string,
  options: ImportOptions,
  signal?: AbortSignal,
): Promise<Result<Preview>> {
  const file = await openOrderFile(db, path, options);
  if (!file.ok) return file;
  const { format, columns, guessedEncoding, check } = file.value;
  const preview: Preview = {
    format,
    columns,
    refusal: null,
    guessedEncoding,
    ready: 0,
    changes: { created: 0, updated: 0, unchanged: 0, older: 0 },
    ownerChanges: 0,
    doubtful: 0,
    unread: [],
    unsure: [],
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
  const findings = new Findings(checked.value.unread);
  const source = {
    ...sourceOf(file.value, options),
    changeOwners: false,
    connectedTo: shop?.label,
  };
  for await (const { orders: read, skipped } of readBatches(db, checked.value, { save: false })) {
    if (signal?.aborted) break;
    const incoming = read.map(({ order }) => order);
    let results = await foreseeOrders(db, incoming, source, clock.now());
    const ownerChanges = results.filter(
      (result) => !result.ok && result.code === "other_owner",
    ).length;
    preview.ownerChanges += ownerChanges;
    if (ownerChanges > 0 && options.change_owners)
      results = await foreseeOrders(db, incoming, { ...source, changeOwners: true }, clock.now());
    const orders: ReadOrder[] = [];
    for (const [index, entry] of read.entries()) {
      const result = results[index];
      if (result?.ok) preview.changes[result.value] += 1;
      else if (result) skipped.push(refusedRow(entry, result));
      if (result?.ok && result.value !== "older") orders.push(entry);
    }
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
    for (const skip of skipped) findings.ask(skip);
    findings.add(orders);
  }
  const { questions, doubtful, firstDoubt } = findings;
  return ok({
    ...preview,
    questions,
    doubtful,
    firstDoubt,
    unread: findings.unread(),
    unsure: [...findings.unsure],
    paidTotals: [...paidMinor].map(([currency, minor]) => displayMinor(minor, currency)),
  });
}
