import { pipeline, Readable } from "node:stream";
import { CsvError, type Options, type Parser, parse } from "csv-parse";
import { parse as parseAll } from "csv-parse/sync";
import { MAX_RECORD_LENGTH } from "./limits";
import { type Grid, HEADER_SEARCH_ROWS } from "./table";
import type { TextFile } from "./text-file";

const DELIMITERS = [",", ";", "\t", "|"];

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

/** The parser's own limit counts what is in the cells, and so lets endless empty ones through. */
async function* withBoundedRows(file: TextFile, parser: Parser): AsyncGenerator<string> {
  let length = 0;
  let rows = 0;
  for await (const chunk of file.chunks()) {
    // A line break inside quotes ends no row, so only the parser can tell.
    length = parser.info.records > rows ? 0 : length + chunk.length;
    rows = parser.info.records;
    if (length > MAX_RECORD_LENGTH) throw new CsvError("CSV_MAX_RECORD_SIZE", "A row is too long");
    yield chunk;
  }
}

export function csvGrids(file: TextFile): Grid[] {
  return DELIMITERS.map((delimiter) => ({
    firstRecords: parseAll(file.head, {
      ...dialect(delimiter),
      to: HEADER_SEARCH_ROWS,
      skip_records_with_error: true,
    }),
    records: () => {
      const parser = parse(dialect(delimiter));
      const text = Readable.from(withBoundedRows(file, parser), { objectMode: false });
      return pipeline(text, parser, () => {});
    },
  }));
}
