import { ok, type Result } from "@/lib/domain/result";
import { clip, count } from "@/lib/domain/words";
import { guessedFields, layoutOf, missingColumns } from "./columns";
import type { Entry, Orders, Skip } from "./entry";
import type { Mapping } from "./fields";
import type { ImportOptions } from "./options";
import type { Sheet } from "./order-cells";
import { isUnpaid } from "./order-paid";
import { unpackItems } from "./packed-items";
import { type Row, readRows } from "./rows";
import { rowsToOrder } from "./rows-to-order";
import { splitById } from "./shopify-rows";
import { type Survey, surveyRows } from "./survey";
import type { Table } from "./table";

const MAX_ORDER_ROWS = 1000;

/**
 * Finds a row whose cells may not be under their headers, where any amount could be another
 * column's.
 */
function shapeCheck(
  { headers }: Table,
  mapping: Mapping,
  { rowsByWidth, finalRow }: Survey,
): (row: Row) => string | null {
  const [usualWidth = 0] = [...rowsByWidth].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0] ?? [];
  const neededWidth = Math.max(
    ...Object.values(mapping).map((header) => headers.indexOf(header) + 1),
  );
  return ({ number, width, overflows }) => {
    const sizes = `The row has ${width} cells and the header has ${headers.length}`;
    if (overflows || width > Math.max(headers.length, usualWidth))
      return `${sizes}. Put quotes around any cell that holds the separator.`;
    // Spreadsheets do drop empty cells from the ends of rows, but never from the last row alone.
    const cutOff =
      number === finalRow &&
      width < neededWidth &&
      rowsByWidth.get(width) === 1 &&
      rowsByWidth.size === 2;
    return cutOff ? `${sizes}. The file seems to be cut off.` : null;
  };
}

function skip({ number, cells }: Row, message: string): Skip {
  return { row: number, order_id: cells.id ? clip(cells.id, 200) : null, message };
}

/** A row is one attempt to pay, and an order has one payment. */
function stripeEntry(rows: [Row, ...Row[]], sheet: Sheet): Entry {
  const [paid = rows[0], ...others] = rows.filter(({ cells }) => !isUnpaid(cells.payment_status));
  const second = others.find(({ cells }) => cells.reference !== paid.cells.reference);
  return second
    ? skip(
        second,
        `Row ${paid.number} is another payment for this order. To import each payment as an order, set mapping={"id":"id"}.`,
      )
    : rowsToOrder([paid], sheet);
}

function toEntries(
  rows: [Row, ...Row[]],
  sheet: Sheet,
  misshapen: (row: Row) => string | null,
): Entry[] {
  if (rows.length > MAX_ORDER_ROWS)
    return [skip(rows[0], `The order has over ${count(MAX_ORDER_ROWS, "row")}.`)];
  for (const row of rows) {
    const message = misshapen(row);
    if (message) return [skip(row, message)];
  }
  if (sheet.layout === "stripe") return [stripeEntry(rows, sheet)];
  if (sheet.layout === "csv") return [rowsToOrder(unpackItems(rows), sheet)];
  const orders = splitById(rows);
  return orders.map(({ id, rows: own }) => {
    const entry = rowsToOrder(own, sheet);
    return "order" in entry ? { ...entry, shopify: { id, sharesName: orders.length > 1 } } : entry;
  });
}

/** `options.mapping` is what was chosen, and `mapping` what it came to. */
export async function sheetOrders(
  table: Table,
  mapping: Mapping,
  options: ImportOptions,
  otherSheets: string[],
): Promise<Result<Orders>> {
  const unread = new Set<string>();
  const survey =
    missingColumns(table.headers, mapping) ?? (await surveyRows(readRows(table, mapping, unread)));
  if (!survey.ok) return survey;
  const { lastRows, dateOrder, decimalMark, totalPer, refundedPer } = survey.value;
  const sheet: Sheet = {
    mapping,
    options,
    dateOrder,
    decimalMark,
    totalPer,
    refundedPer,
    otherSheets,
    layout: layoutOf(table.headers),
    guessed: guessedFields(mapping, options.mapping ?? {}),
  };
  const misshapen = shapeCheck(table, mapping, survey.value);
  return ok({
    expected: lastRows.size,
    unread: [...unread, ...otherSheets].map((name) => clip(name, 100)),
    async *entries() {
      const unfinished = new Map<string, [Row, ...Row[]]>();
      for await (const row of readRows(table, mapping)) {
        const { id } = row.cells;
        if (!id) {
          yield skip(row, `${mapping.id}: is missing, so the row belongs to no order.`);
          continue;
        }
        const earlier = unfinished.get(id);
        if (earlier && earlier.length <= MAX_ORDER_ROWS) earlier.push(row);
        const rows = earlier ?? [row];
        unfinished.set(id, rows);
        if (lastRows.get(id) !== row.number) continue;
        unfinished.delete(id);
        yield* toEntries(rows, sheet, misshapen);
      }
    },
  });
}
