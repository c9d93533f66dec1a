import { CsvError } from "csv-parse";
import { ok, type Result } from "@/lib/domain/result";
import { type DateOrder, orderShownBy } from "./dates";
import { DATE_FIELDS, MONEY_FIELDS } from "./fields";
import { FILE_TOO_LARGE, MAX_ORDERS } from "./limits";
import { type DecimalMark, markShownBy, toFigure } from "./numbers";
import type { Row } from "./rows";
import { unreadable } from "./text-file";

export type Per = "row" | "order";

/** What only the whole file can tell. */
export interface Survey {
  /** By order number. An order's rows need not be together, so it is complete only at this one. */
  lastRows: Map<string, number>;
  rowsByWidth: Map<number, number>;
  finalRow: number;
  /** Set when some cells prove it, and none contradicts it. */
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  totalPer?: Per;
  refundedPer?: Per;
}

function theOnly<T>(shown: Set<T | undefined>): T | undefined {
  shown.delete(undefined);
  return shown.size === 1 ? [...shown][0] : undefined;
}

/** What two items of one order show about whose total the rows give. */
function totalShownBy(above: Row["cells"], cells: Row["cells"]): Per | undefined {
  const [first, second] = [above.total ?? above.paid, cells.total ?? cells.paid];
  if (!first || !above.unit_price || !cells.unit_price) return undefined;
  if (second && first !== second) return "row";
  const alike = above.unit_price === cells.unit_price && above.quantity === cells.quantity;
  return second &&
    (alike || (above.quantity !== cells.quantity && above.unit_price !== cells.unit_price))
    ? undefined
    : "order";
}

export async function surveyRows(rows: AsyncIterable<Row>): Promise<Result<Survey>> {
  const lastRows = new Map<string, number>();
  const rowsByWidth = new Map<number, number>();
  const orders = new Set<DateOrder | undefined>();
  const marks = new Set<DecimalMark | undefined>();
  const totals = new Set<Per | undefined>();
  let refundedPer: Per | undefined;
  let above: Row["cells"] = {};
  let finalRow = 0;
  try {
    for await (const { number, cells, width, overflows } of rows) {
      finalRow = number;
      if (cells.id) lastRows.set(cells.id, number);
      if (lastRows.size > MAX_ORDERS) return FILE_TOO_LARGE;
      rowsByWidth.set(width, (rowsByWidth.get(width) ?? 0) + 1);
      if (overflows) continue;
      if (cells.id && cells.id === above.id) {
        totals.add(totalShownBy(above, cells));
        if (cells.refunded && above.refunded && cells.refunded !== above.refunded)
          refundedPer = "row";
      }
      for (const field of DATE_FIELDS)
        if (cells[field] && cells[field] !== above[field]) orders.add(orderShownBy(cells[field]));
      for (const field of MONEY_FIELDS)
        if (cells[field] && cells[field] !== above[field])
          marks.add(markShownBy(toFigure(cells[field])?.digits ?? ""));
      above = cells;
    }
  } catch (error) {
    const { code, records } = error as { code?: string; records?: number };
    if (!(error instanceof CsvError)) throw error;
    const cause =
      code === "CSV_MAX_RECORD_SIZE"
        ? "is over 1 MB long, or opens a quote that never closes"
        : "opens a quote that never closes";
    return unreadable(`Row ${(records ?? Math.max(1, finalRow)) + 1} ${cause}.`);
  }
  return ok({
    lastRows,
    rowsByWidth,
    finalRow,
    dateOrder: theOnly(orders),
    decimalMark: theOnly(marks),
    totalPer: theOnly(totals),
    refundedPer,
  });
}
