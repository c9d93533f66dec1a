import { divideRounded } from "@/lib/domain/decimal";
import { toMilli, UNIT_MILLI } from "@/lib/domain/order";
import { keyword } from "./cell-text";
import type { OrderCells } from "./order-cells";
import type { Row } from "./rows";

export interface SheetLine {
  row: Row;
  id: string;
  name: string;
  quantity: number;
  unit?: string;
  unitPriceMinor: bigint;
  discountMinor: bigint;
  /** Undefined where the file does not give tax by the item. */
  taxMinor?: bigint;
  /** What the file gives as the item's total. */
  totalMinor?: bigint;
}

export function listMinor(line: SheetLine): bigint {
  return divideRounded(line.unitPriceMinor * BigInt(toMilli(line.quantity)), BigInt(UNIT_MILLI));
}

/** What "10%" comes to. Undefined for a cell that is no percentage. */
export function percentOf(cell: string | undefined, baseMinor: bigint): bigint | undefined {
  const [, whole, fraction = ""] =
    /^-?(\d{1,3})(?:[.,](\d{1,2}))?\s*%( off)?$/i.exec(cell ?? "") ?? [];
  return whole
    ? divideRounded(baseMinor * BigInt(whole + fraction.padEnd(2, "0")), 10_000n)
    : undefined;
}

/** The line with all of its units costing `totalMinor`. An odd cent becomes a discount. */
export function pricedAt(line: SheetLine, totalMinor: bigint): SheetLine {
  const milli = BigInt(toMilli(line.quantity) || 1);
  const priced = {
    ...line,
    unitPriceMinor: (totalMinor * BigInt(UNIT_MILLI) + milli - 1n) / milli,
  };
  return { ...priced, discountMinor: line.discountMinor + listMinor(priced) - totalMinor };
}

/** Takes the gap between an item's price and its total as its own discount, or its own tax. */
export function adjustedToTotal(line: SheetLine): SheetLine {
  if (line.totalMinor === undefined || line.discountMinor || line.taxMinor) return line;
  const gapMinor = line.totalMinor - listMinor(line);
  return gapMinor > 0n ? { ...line, taxMinor: gapMinor } : { ...line, discountMinor: -gapMinor };
}

function readLine(cells: OrderCells, row: Row, soleLineMinor?: () => bigint): SheetLine {
  const { line_id: sku, line_name: name = sku ?? `Order ${row.cells.id}`, unit } = row.cells;
  const { mapping } = cells.sheet;
  if (mapping.quantity && !row.cells.quantity)
    cells.complain("quantity", { doubt: "is missing" }, row);
  const priceMinor = cells.minor("unit_price", row);
  const totalMinor = cells.minor("line_total", row);
  if (!row.cells.unit_price && totalMinor === undefined && (mapping.unit_price || !soleLineMinor))
    cells.complain("unit_price", { doubt: "is missing" }, row);
  const listed: SheetLine = {
    row,
    // Never the position: refunds name a line by its id, and the next export may be sorted another
    // way.
    id: [...(sku ?? keyword(name))].slice(0, 90).join(""),
    name,
    quantity: Math.min(Number(cells.number("quantity", row) ?? 1), Number.MAX_SAFE_INTEGER),
    unit: unit?.replace(/^(hours|hrs?|h)$/i, "hour"),
    unitPriceMinor: priceMinor ?? 0n,
    discountMinor: 0n,
    taxMinor: cells.minor("line_tax", row),
    totalMinor,
  };
  const line =
    priceMinor === undefined ? pricedAt(listed, totalMinor ?? soleLineMinor?.() ?? 0n) : listed;
  const ownMinor =
    percentOf(row.cells.line_discount, listMinor(line)) ?? cells.minor("line_discount", row) ?? 0n;
  return { ...line, discountMinor: line.discountMinor + ownMinor };
}

/** `soleLineMinor` prices an order's only line, if it has no price of its own. */
export function readLines(cells: OrderCells, soleLineMinor: () => bigint): SheetLine[] {
  const itemRows = cells.rows.filter(
    ({ cells: { line_name, line_id, unit_price } }) => line_name || line_id || unit_price,
  );
  const rows = itemRows.length > 0 ? itemRows : [cells.rows[0]];
  // An item that was edited out of an order stays in the export with a quantity of zero.
  return rows
    .map((row) => readLine(cells, row, rows.length === 1 ? soleLineMinor : undefined))
    .filter(({ quantity }) => quantity > 0);
}

export function withoutRepeats(lines: SheetLine[]): SheetLine[] {
  const key = (line: SheetLine): string =>
    `${line.id} ${line.name} ${line.quantity} ${line.unitPriceMinor}`;
  return [...new Map(lines.map((line) => [key(line), line])).values()];
}
