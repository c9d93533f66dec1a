import { divideRounded, max, sum } from "@/lib/domain/decimal";
import { toMilli, UNIT_MILLI } from "@/lib/domain/order";
import type { Row } from "./csv-table";
import type { OrderCells } from "./order-cells";
import { keyword } from "./reading";

export interface SheetLine {
  id: string;
  name: string;
  quantity: number;
  unit?: string;
  unitPriceMinor: bigint;
  discountMinor: bigint;
}

export interface Goods {
  lines: SheetLine[];
  shippingMinor: bigint;
  /** Zero when it is already inside the prices. */
  taxMinor: bigint;
  /** The order's and its lines' together. */
  discountMinor: bigint;
}

export function listMinor(line: SheetLine): bigint {
  return divideRounded(line.unitPriceMinor * BigInt(toMilli(line.quantity)), BigInt(UNIT_MILLI));
}

/**
 * `soleLineMinor` is what the goods cost in all, which prices an order's only line if it has no
 * price of its own.
 */
function readLine(cells: OrderCells, row: Row, soleLineMinor: bigint | undefined): SheetLine {
  const { line_id: sku, line_name: name = sku ?? `Order ${row.cells.id}`, unit } = row.cells;
  const { mapping } = cells.sheet;
  if (mapping.quantity && !row.cells.quantity)
    cells.complain("quantity", { doubt: "is missing" }, row);
  if (!row.cells.unit_price && (mapping.unit_price || soleLineMinor === undefined))
    cells.complain("unit_price", { doubt: "is missing" }, row);
  const quantity = Math.min(Number(cells.number("quantity", row) ?? 1), Number.MAX_SAFE_INTEGER);
  const milli = BigInt(toMilli(quantity) || 1);
  return {
    // Never the position: refunds name a line by its id, and the next export may be sorted another
    // way.
    id: [...(sku ?? keyword(name))].slice(0, 90).join(""),
    name,
    quantity,
    unit: unit?.replace(/^(hours|hrs?|h)$/i, "hour"),
    unitPriceMinor:
      cells.minor("unit_price", row) ??
      ((soleLineMinor ?? 0n) * BigInt(UNIT_MILLI) + milli - 1n) / milli,
    discountMinor: cells.minor("line_discount", row) ?? 0n,
  };
}

function withoutRepeats(lines: SheetLine[]): SheetLine[] {
  return [
    ...new Map(
      lines.map((line) => [
        `${line.id} ${line.name} ${line.quantity} ${line.unitPriceMinor}`,
        line,
      ]),
    ).values(),
  ];
}

/**
 * Some files total each row, not the order. That shows when every row is another item, and its
 * amount is its price times its quantity.
 */
export function sumOfLineTotals(cells: OrderCells, field: "paid" | "total"): bigint | undefined {
  const { rows, sheet } = cells;
  if (
    sheet.shopify ||
    rows.length === 1 ||
    rows.some((row) => !row.cells[field] || !row.cells.unit_price)
  )
    return undefined;
  const lines = rows.map((row) => readLine(cells, row, undefined));
  const totals = lines.map(listMinor);
  const adjusted =
    lines.some((line) => line.discountMinor) || cells.minor("discount") || cells.minor("shipping");
  const proven =
    !adjusted &&
    withoutRepeats(lines).length === rows.length &&
    rows.every((row, index) => cells.minor(field, row) === totals[index]);
  return proven ? sum(totals) : undefined;
}

/**
 * An export does not say whether its tax is inside the prices, whether the order's discount
 * includes those of its lines, or whether two exports were pasted together. The reading that adds
 * up to the total is the right one.
 */
export function readGoods(cells: OrderCells, totalMinor: bigint): Goods {
  const [shippingMinor = 0n, tax = 0n, discount = 0n] = [
    cells.minor("shipping"),
    cells.minor("tax"),
    cells.minor("discount"),
  ];
  const itemRows = cells.rows.filter(
    ({ cells: { line_name, line_id, unit_price } }) => line_name || line_id || unit_price,
  );
  const rows = itemRows.length > 0 ? itemRows : [cells.rows[0]];
  const soleLineMinor =
    rows.length === 1 ? max(0n, totalMinor - shippingMinor - tax + discount) : undefined;
  // An item that was edited out of an order stays in the export with a quantity of zero.
  const listed = rows
    .map((row) => readLine(cells, row, soleLineMinor))
    .filter(({ quantity }) => quantity > 0);
  const readings = [listed, withoutRepeats(listed)].flatMap((lines) => {
    const onLines = sum(lines.map((line) => line.discountMinor));
    return [max(discount, onLines), discount + onLines].flatMap((discountMinor) =>
      [tax, 0n].map((taxMinor): Goods => ({ lines, shippingMinor, taxMinor, discountMinor })),
    );
  });
  const addsUp = (goods: Goods): boolean =>
    sum(goods.lines.map(listMinor)) - goods.discountMinor + goods.taxMinor + shippingMinor ===
    totalMinor;
  return readings.find(addsUp) ?? (readings[0] as Goods);
}
