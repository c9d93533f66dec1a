// A backup is gzipped JSON Lines: a header, then each table's heading and rows, then an ending.
// A row is an array of PostgreSQL's own text for each value, so nothing is rounded or reinterpreted
// on the way.
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { SetupError } from "@/lib/domain/setup-error";

export const FORMAT = "refund-desk backup 1";

export interface Header {
  format: typeof FORMAT;
  createdAt: string;
  migrations: { name: string; checksum: string }[];
}

export interface Heading {
  table: string;
  columns: string[];
}

export interface Ending {
  rows: number;
  /** The last value that each sequence gave out. */
  sequences: { name: string; value: string }[];
}

export type Summary = Header & Ending;

export function isRow(line: string): boolean {
  return line.startsWith("[");
}

export async function* backupLines(path: string): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of pipeline(
    createReadStream(path),
    createGunzip({ chunkSize: 256 * 1024 }),
    () => {},
  ).setEncoding("utf8")) {
    const lines = (chunk as string).split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}

/**
 * Reads the whole file, and throws unless all of it is there. gzip's checksum finds changed bytes.
 */
export async function checkBackup(path: string): Promise<Summary> {
  const notWhole = new SetupError(
    `${path} is cut short, damaged or not a Refund Desk backup: use another copy. Nothing was changed.`,
  );
  let header: Header | undefined;
  let last = "";
  let rows = 0;
  try {
    for await (const line of backupLines(path)) {
      header ??= JSON.parse(line) as Header;
      if (header.format !== FORMAT) throw notWhole;
      if (isRow(line)) rows += 1;
      last = line;
    }
    const ending = JSON.parse(last) as Ending;
    if (!header || ending.rows !== rows) throw notWhole;
    return { ...header, ...ending };
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall
      ? new SetupError(`${path} cannot be read (${code}): give the path of a backup file.`)
      : notWhole;
  }
}
