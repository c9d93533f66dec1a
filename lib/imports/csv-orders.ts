import { ok, type Result } from "@/lib/domain/result";
import { clip, count } from "@/lib/domain/words";
import { isShopify, missingColumns } from "./columns";
import { type Row, readRows, type Table } from "./csv-table";
import type { Entry, Orders, Skip } from "./entry";
import type { Mapping } from "./fields";
import type { ImportOptions } from "./options";
import type { Sheet } from "./order-cells";
import { rowsToOrder } from "./rows-to-order";
import { splitById } from "./shopify-rows";
import { type Survey, surveyRows } from "./survey";
import type { TextFile } from "./text-file";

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
  if (!sheet.shopify) return [rowsToOrder(rows, sheet)];
  const orders = splitById(rows);
  return orders.map(({ id, rows: own }) => {
    const entry = rowsToOrder(own, sheet);
    return "order" in entry ? { ...entry, shopify: { id, sharesName: orders.length > 1 } } : entry;
  });
}

export async function csvOrders(
  file: TextFile,
  table: Table,
  mapping: Mapping,
  options: ImportOptions,
): Promise<Result<Orders>> {
  const survey =
    missingColumns(table.headers, mapping) ?? (await surveyRows(readRows(file, table, mapping)));
  if (!survey.ok) return survey;
  const { lastRows, dateOrder, decimalMark } = survey.value;
  const sheet = { mapping, options, dateOrder, decimalMark, shopify: isShopify(table.headers) };
  const misshapen = shapeCheck(table, mapping, survey.value);
  return ok({
    expected: lastRows.size,
    async *entries() {
      const unfinished = new Map<string, [Row, ...Row[]]>();
      for await (const row of readRows(file, table, mapping)) {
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
