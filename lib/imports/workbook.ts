import { createReadStream } from "node:fs";
import { Unzip, UnzipInflate } from "fflate";
import { fileTypeFromFile } from "file-type";
import readWorkbook from "read-excel-file/node";
import { SECOND_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { MAX_UNPACKED_BYTES, MAX_WORKBOOK_CELLS } from "./limits";
import { shortDecimal } from "./numbers";
import { type Grid, HEADER_SEARCH_ROWS } from "./table";
import { unreadable } from "./text-file";

const POSITION = /<(?:\w+:)?(?:c|row)\s[^<>]*?\br\s*=\s*["']([A-Z]*)(\d+)/g;
/** Deflate can pack a thousand bytes into one, so a step unpacks to a few megabytes at most. */
const STEP_BYTES = 4096;
const TOO_LARGE = refuse(
  "too_large",
  "too_large",
  "The workbook is too large to read. Save its sheet of orders as CSV UTF-8, and import that.",
);

export async function isWorkbook(path: string): Promise<boolean> {
  return ["xlsx", "xlsm", "xltx", "zip"].includes((await fileTypeFromFile(path))?.ext ?? "");
}

function columnNumber(letters: string): number {
  return [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);
}

/** The reader unpacks everything, and fills in every cell up to a sheet's farthest one. */
async function fitsInMemory(path: string): Promise<boolean> {
  let bytes = 0;
  const extents: { rows: number; columns: number }[] = [];
  const archive = new Unzip((file) => {
    const extent = { rows: 0, columns: 1 };
    const decoder = new TextDecoder();
    let tail = "";
    extents.push(extent);
    file.ondata = (error, data) => {
      if (error) throw error;
      bytes += data.length;
      const text = tail + decoder.decode(data, { stream: true });
      for (const [, letters = "", row] of text.matchAll(POSITION)) {
        extent.rows = Math.max(extent.rows, Number(row));
        extent.columns = Math.max(extent.columns, columnNumber(letters));
      }
      tail = text.slice(-1000);
    };
    file.start();
  });
  archive.register(UnzipInflate);
  for await (const chunk of createReadStream(path, { highWaterMark: STEP_BYTES })) {
    archive.push(chunk);
    if (bytes > MAX_UNPACKED_BYTES) return false;
  }
  archive.push(new Uint8Array(), true);
  return extents.reduce((all, { rows, columns }) => all + rows * columns, 0) <= MAX_WORKBOOK_CELLS;
}

function cellText(value: unknown): string {
  if (typeof value === "number") return shortDecimal(value);
  if (!(value instanceof Date)) return String(value ?? "");
  // A workbook's times have no zone, and its days are times at midnight.
  const wall = new Date(Math.round(value.getTime() / SECOND_MS) * SECOND_MS);
  return wall.toISOString().replace(/(T00:00:00)?\.000Z$/, "");
}

/** The sheets that hold anything. */
export async function workbookGrids(path: string): Promise<Result<(Grid & { name: string })[]>> {
  try {
    if (!(await fitsInMemory(path))) return TOO_LARGE;
    const sheets = (await readWorkbook(path)).filter(({ data }) => data.length > 0);
    return ok(
      sheets.map(({ sheet, data }) => {
        const records = data.map((cells) => cells.map(cellText));
        return {
          name: sheet,
          firstRecords: records.slice(0, HEADER_SEARCH_ROWS),
          records: () => records,
        };
      }),
    );
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    return unreadable("The file is an archive or a damaged workbook. Save or unpack it as CSV.");
  }
}
