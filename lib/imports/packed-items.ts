import type { Row, Rows } from "./rows";

/** WooCommerce's exports give each item a cell: `name:Lamp|sku:LA|quantity:1|total:40.00`. */
export function isPackedItem(header: string, cell: string): boolean {
  return /^line.?item.?\d+$/i.test(header) && /(^|\|)total:/.test(cell);
}

function itemCells(packed: string): Row["cells"] {
  const parts = new Map(
    packed.split(/\|(?=[^|:]+:)/).map((part) => {
      const [key = "", ...value] = part.split(":");
      return [key.trim().toLowerCase(), value.join(":").trim() || undefined];
    }),
  );
  return {
    line_name: parts.get("name"),
    line_id: parts.get("sku") ?? parts.get("product_id"),
    sku: parts.get("sku"),
    quantity: parts.get("quantity"),
    line_total: parts.get("total"),
    line_tax: parts.get("tax") ?? parts.get("total_tax"),
    line_refunded: parts.get("refunded"),
  };
}

/** Gives each packed item a row. The order's own cells stay on the first. */
export function unpackItems(rows: Rows): Rows {
  return rows.flatMap((row) =>
    row.packed.length === 0 || row.cells.unit_price
      ? row
      : row.packed.map((packed, index) => ({
          ...row,
          cells: { ...(index === 0 ? row.cells : { id: row.cells.id }), ...itemCells(packed) },
        })),
  ) as Rows;
}
