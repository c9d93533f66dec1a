import { sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { OrderCells } from "./order-cells";
import { listMinor, type SheetLine } from "./order-lines";
import type { Sums } from "./order-sums";

export interface Refunded {
  /** Undefined where the file does not say. */
  minor?: bigint;
  /** One for each line, where the file says which items were refunded. */
  parts?: bigint[];
}

function worthMinor(line: SheetLine): bigint {
  return listMinor(line) - line.discountMinor + (line.taxMinor ?? 0n);
}

function isWholeUnits(line: SheetLine, minor: bigint): boolean {
  return (
    minor === worthMinor(line) || (line.unitPriceMinor > 0n && minor % line.unitPriceMinor === 0n)
  );
}

/** One amount on several rows is each row's own refund, or the order's, repeated. */
function isPerRow(cells: OrderCells, sums: Sums, parts: bigint[], onceMinor: bigint): boolean {
  const { options, refundedPer } = cells.sheet;
  const { lines, totalMinor, rowTotals } = sums;
  if (sum(parts) > totalMinor) return false;
  if (options.refunded_per) return options.refunded_per === "row";
  if (refundedPer) return true;
  if (lines.some((line, index) => (parts[index] ?? 0n) > worthMinor(line))) return false;
  const [low, high] = [onceMinor, sum(parts)].map((minor) => displayMinor(minor, cells.currency));
  cells.assume(
    "refunded",
    "refunded_per",
    `stands on several rows, so ${high} or ${low} was refunded. Set refunded_per=row or refunded_per=order`,
    {
      about: "money",
      text: `The imported file repeats a refund on this order's rows, so ${high} or ${low} was refunded.`,
    },
  );
  return rowTotals || lines.every((line, index) => isWholeUnits(line, parts[index] ?? 0n));
}

function readColumn(cells: OrderCells, sums: Sums): Refunded {
  const { lines } = sums;
  const onItems = cells.rows.every(
    (row) => !row.cells.refunded || lines.some((line) => line.row === row),
  );
  if (cells.sheet.layout !== "csv" || lines.length === 1 || !onItems)
    return { minor: cells.minor("refunded") };
  const amounts = lines.map(({ row }) => cells.minor("refunded", row));
  const given = amounts.filter((minor) => minor !== undefined);
  const [first] = given;
  const parts = amounts.map((minor) => minor ?? 0n);
  if (first === undefined || sum(parts) === 0n) return { minor: first };
  // An order's own figures stand on its first row, so one on a later row is that item's.
  const perRow =
    given.length === 1
      ? amounts[0] === undefined
      : given.some((minor) => minor !== first) || isPerRow(cells, sums, parts, first);
  if (!perRow) return { minor: first };
  const fits = lines.every((line, index) => (parts[index] ?? 0n) <= worthMinor(line));
  return { minor: sum(parts), parts: fits ? parts : undefined };
}

export function readRefunded(cells: OrderCells, sums: Sums): Refunded {
  const whole = readColumn(cells, sums);
  const parts = sums.lines.map(({ row }) => cells.minor("line_refunded", row) ?? 0n);
  if (sum(parts) === 0n) return whole;
  return { minor: (whole.minor ?? 0n) > sum(parts) ? whole.minor : sum(parts), parts };
}
