import { stringify } from "csv-stringify/sync";

/** Makes Excel read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";
const CHUNK_LENGTH = 16_384;
const PLAIN_NUMBER = /^-?\d+(\.\d+)?$/;
const FORMULA_START = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/;

/**
 * A spreadsheet would run a cell that starts like a formula; the apostrophe keeps it text. Negative
 * amounts stay numbers.
 */
function asText(cell: string): string {
  return FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

function line(cells: string[]): string {
  // Some locales split on semicolons or tabs, which would start a new cell inside an unquoted one.
  return stringify([cells.map(asText)], { record_delimiter: "\r\n", quoted_match: /[;\t\r\n]/ });
}

async function* chunks(
  header: string[],
  rows: Iterable<string[]> | AsyncIterable<string[]>,
): AsyncGenerator<Uint8Array> {
  const encoder = new TextEncoder();
  let text = BYTE_ORDER_MARK + line(header);
  for await (const row of rows) {
    text += line(row);
    if (text.length < CHUNK_LENGTH) continue;
    yield encoder.encode(text);
    text = "";
  }
  yield encoder.encode(text);
}

/**
 * A download that is safe to open in a spreadsheet. Rows are read only as fast as the client takes
 * them.
 */
export function csvResponse(
  filename: string,
  header: string[],
  rows: Iterable<string[]> | AsyncIterable<string[]>,
): Response {
  const source = chunks(header, rows);
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await source.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: async () => void (await source.return(undefined)),
  });
  return new Response(body, {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${filename.replace(/[^\w.-]/g, "_")}"`,
      "cache-control": "no-store",
    },
  });
}
