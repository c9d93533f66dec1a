import { pipeline, Readable } from "node:stream";
import { type Options, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { storable } from "@/lib/domain/words";
import { isKnownHeader } from "./columns";
import { FIELD_NAMES, type Field, type Mapping } from "./fields";
import { MAX_RECORD_LENGTH } from "./limits";
import type { TextFile } from "./text-file";

const DELIMITERS = [",", ";", "\t", "|"];
const HEADER_SEARCH_ROWS = 30;
const ENOUGH_KNOWN_HEADERS = 3;

/**
 * Rows that start from one shape are read several times faster than rows that grow a key at a time.
 */
const NO_CELLS: Row["cells"] = Object.fromEntries(FIELD_NAMES.map((field) => [field, undefined]));

export interface Table {
  delimiter: string;
  headerRow: number;
  headers: string[];
  /** The cells under the headers, for a header that can mean two things. */
  firstRow: string[];
}

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  /** An empty cell is undefined. */
  cells: Partial<Record<Field, string>>;
  width: number;
  /** Something stands to the right of the last header. */
  overflows: boolean;
}

function dialect(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    relax_quotes: true,
    // Trimming would take a tab, and with it an empty cell.
    ltrim: delimiter !== "\t",
    max_record_size: MAX_RECORD_LENGTH,
  };
}

function clean(cell: string): string {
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
export function findTable(head: string): Table | null {
  const candidates = DELIMITERS.flatMap((delimiter) =>
    parseAll(head, {
      ...dialect(delimiter),
      to: HEADER_SEARCH_ROWS,
      skip_records_with_error: true,
    }).map((cells, index, rows) => {
      const headers = cells.map(clean);
      const table = {
        delimiter,
        headerRow: index + 1,
        headers,
        firstRow: (rows[index + 1] ?? []).map(clean),
      };
      return {
        table,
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

/** An empty row, a row of units or totals, a code fence, or the header again. */
function isDecoration(cells: Row["cells"], mapping: Mapping): boolean {
  const { id, email } = cells;
  if (!id) return !/[\d@]/.test(Object.values(cells).join(""));
  return id === mapping.id || (!email && /^(```|(grand )?totals?:?$|sum:?$)/i.test(id));
}

/** Throws csv-parse's error where the file stops being CSV. */
export async function* readRows(
  file: TextFile,
  table: Table,
  mapping: Mapping,
): AsyncGenerator<Row> {
  const columns = FIELD_NAMES.filter((field) => mapping[field]).map((field) => ({
    field,
    index: table.headers.indexOf(mapping[field] ?? ""),
  }));
  const records: AsyncIterable<string[]> = pipeline(
    Readable.from(file.chunks(), { objectMode: false }),
    parse(dialect(table.delimiter)),
    () => {},
  );
  let number = 0;
  for await (const record of records) {
    number += 1;
    if (number <= table.headerRow) continue;
    const cells = { ...NO_CELLS };
    for (const { field, index } of columns) {
      const cell = record[index] && clean(record[index]);
      // A spreadsheet can write the id 1001 as 1001.0.
      if (cell) cells[field] = field.endsWith("id") ? cell.replace(/^(\d+)[.,]0+$/, "$1") : cell;
    }
    if (isDecoration(cells, mapping)) continue;
    yield {
      number,
      cells,
      width: record.length,
      overflows: record.slice(table.headers.length).some((cell) => cell.trim()),
    };
  }
}
