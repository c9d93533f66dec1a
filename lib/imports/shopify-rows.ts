import { isDoubt } from "./cell-text";
import { readNumber } from "./numbers";
import type { Row } from "./rows";

export interface ShopifyRows {
  id: string | null;
  rows: [Row, ...Row[]];
}

/**
 * A spreadsheet saves 5551234567001 as 5.55123E+12, and then as 5551230000000. Such an Id no longer
 * names one order.
 */
function intactId({ cells: { shopify_id: cell } }: Row): string | null {
  if (!cell) return null;
  const number = /^\d+$/.test(cell) ? cell : readNumber(cell, undefined);
  const id = isDoubt(number) ? cell : number;
  const lostDigits = id.length > cell.replace(/e.*|\D/gi, "").length && id !== cell;
  return lostDigits || /^\d{6,}0{6}$/.test(id) ? null : id;
}

function couldBelong(row: Row, [first]: ShopifyRows["rows"]): boolean {
  return (["email", "placed_at"] as const).every(
    (field) => !row.cells[field] || row.cells[field] === first.cells[field],
  );
}

/**
 * Parts the rows of one Name by Id. Only an order's first row has the Id; the others repeat its
 * email and its date.
 */
export function splitById(rows: [Row, ...Row[]]): ShopifyRows[] {
  const orders = new Map<string, ShopifyRows>();
  const others: Row[] = [];
  for (const row of rows) {
    const id = intactId(row);
    if (id === null) others.push(row);
    else if (orders.has(id)) orders.get(id)?.rows.push(row);
    else orders.set(id, { id, rows: [row] });
  }
  const all = [...orders.values()];
  if (all.length < 2) return [{ id: all[0]?.id ?? null, rows }];
  for (const row of others) {
    const fitting = all.filter((order) => couldBelong(row, order.rows));
    const candidates = fitting.length > 0 ? fitting : all;
    (candidates.findLast((order) => order.rows[0].number < row.number) ?? candidates[0])?.rows.push(
      row,
    );
  }
  return all;
}
