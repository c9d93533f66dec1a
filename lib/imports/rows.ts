import { FIELD_NAMES, type Field, type Mapping } from "./fields";
import { isPackedItem } from "./packed-items";
import { clean, type Table } from "./table";
import { isHarmless } from "./unread";

/**
 * Rows that start from one shape are read several times faster than rows that grow a key at a time.
 */
const NO_CELLS: Row["cells"] = Object.fromEntries(FIELD_NAMES.map((field) => [field, undefined]));

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** An empty cell is undefined. */
  cells: Partial<Record<Field, string>>;
  /** Cells that each hold a whole item. */
  packed: string[];
  /** Cells that no field reads, by header, but for those known not to matter. */
  others: [header: string, cell: string][];
  width: number;
  /** Something stands to the right of the last header. */
  overflows: boolean;
}

export type Rows = [Row, ...Row[]];

/** An empty row, a row of units or totals, a code fence, or the header again. */
function isDecoration(cells: Row["cells"], mapping: Mapping): boolean {
  const { id, email } = cells;
  if (!id) return !/[\d@]/.test(Object.values(cells).join(""));
  return id === mapping.id || (!email && /^(```|(grand )?totals?:?$|sum:?$)/i.test(id));
}

/** A cell that is merged over several rows keeps its value on the first alone. */
function continuesOrder(cells: Row["cells"], mapping: Mapping): boolean {
  const item = cells.line_name ?? cells.line_id;
  return Boolean(
    !cells.id &&
      !cells.email &&
      item &&
      !/^(sub|grand)?\s?totals?:?$/i.test(item) &&
      (cells.unit_price || cells.line_total) &&
      (cells.quantity || !mapping.quantity),
  );
}

/** Adds to `unread` the header of each column that holds something which no field reads. */
export async function* readRows(
  table: Table,
  mapping: Mapping,
  unread?: Set<string>,
): AsyncGenerator<Row> {
  const columns = FIELD_NAMES.filter((field) => mapping[field]).map((field) => ({
    field,
    index: table.headers.indexOf(mapping[field] ?? ""),
    isId: field.endsWith("id") || field === "sku",
  }));
  const rest = table.headers
    .map((header, index) => ({
      header: header || `Column ${index + 1}`,
      index,
      harmless: isHarmless(header),
    }))
    .filter(
      ({ index, harmless }) =>
        (unread || !harmless) && !columns.some((column) => column.index === index),
    );
  let number = 0;
  let idAbove: string | undefined;
  for await (const record of table.grid.records()) {
    number += 1;
    if (number <= table.headerRow) continue;
    const cells = { ...NO_CELLS };
    for (const { field, index, isId } of columns) {
      const cell = record[index] && clean(record[index]);
      // A spreadsheet can write the id 1001 as 1001.0.
      if (cell) cells[field] = isId ? cell.replace(/^(\d+)[.,]0+$/, "$1") : cell;
    }
    if (mapping.captured) cells.id ??= cells.reference;
    cells.email ??= cells.billing_email;
    if (idAbove && continuesOrder(cells, mapping)) cells.id = idAbove;
    idAbove = undefined;
    if (isDecoration(cells, mapping)) continue;
    idAbove = cells.id;
    const overflows = record.slice(table.headers.length).some((cell) => cell.trim());
    const row: Row = { number, cells, packed: [], others: [], width: record.length, overflows };
    for (const { header, index, harmless } of rest) {
      const cell = record[index]?.trim();
      if (!cell) continue;
      if (!harmless && isPackedItem(header, cell)) row.packed.push(clean(cell));
      else {
        unread?.add(header);
        if (!harmless) row.others.push([header, clean(cell)]);
      }
    }
    yield row;
  }
}
