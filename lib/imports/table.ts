import { storable } from "@/lib/domain/words";
import { isKnownHeader } from "./columns";

export const HEADER_SEARCH_ROWS = 30;
const ENOUGH_KNOWN_HEADERS = 3;

/** One way to see a file as cells: a workbook's sheet, or text parted at one separator. */
export interface Grid {
  firstRecords: string[][];
  /** From the first row on. Throws where the file stops being readable. */
  records(): AsyncIterable<string[]> | Iterable<string[]>;
}

export interface Table {
  grid: Grid;
  headerRow: number;
  headers: string[];
  /** The cells under the headers, for a header that can mean two things. */
  firstRow: string[];
}

export function clean(cell: string): string {
  const text = /[^ -~]/.test(cell)
    ? storable(cell)
        .normalize()
        .replace(/[\u00a0\u202f]/g, " ")
        .replaceAll("\ufeff", "")
    : cell;
  // Both are ways to make a spreadsheet keep a number as text.
  return text.trim().replace(/^="(.*)"$|^'(?=[#\d])/, "$1");
}

/**
 * The header is the row with the most familiar names. Failing that, it is the first that is about
 * as full as any.
 */
export function findTable(grids: Grid[]): Table | null {
  const candidates = grids.flatMap((grid) =>
    grid.firstRecords.map((cells, index, rows) => {
      const headers = cells.map(clean);
      const firstRow = (rows[index + 1] ?? []).map(clean);
      return {
        table: { grid, headerRow: index + 1, headers, firstRow },
        known: headers.filter(isKnownHeader).length,
        filled: headers.filter(Boolean).length,
      };
    }),
  );
  const mostKnown = Math.max(ENOUGH_KNOWN_HEADERS, ...candidates.map(({ known }) => known));
  const mostFilled = Math.max(2, ...candidates.map(({ filled }) => filled));
  return (
    (
      candidates.find(({ known }) => known === mostKnown) ??
      candidates.find(({ filled }) => filled >= mostFilled * 0.8)
    )?.table ?? null
  );
}
