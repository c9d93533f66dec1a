import { pipeline, Readable } from "node:stream";
import Pick from "stream-json/filters/Pick.js";
import Parser from "stream-json/Parser.js";
import StreamArray from "stream-json/streamers/StreamArray.js";
import StreamValues from "stream-json/streamers/StreamValues.js";
import { ok, type Result } from "@/lib/domain/result";
import { count } from "@/lib/domain/words";
import type { Entry, Orders } from "./entry";
import { jsonEntry } from "./json-order";
import { FILE_TOO_LARGE, MAX_ORDERS, MAX_RECORD_LENGTH } from "./limits";
import type { ImportOptions } from "./options";
import { type TextFile, unreadable } from "./text-file";

export type JsonFormat = "json_lines" | "json";

interface Item {
  row: number;
  /** Throws if the item is not JSON. */
  read(): unknown;
}

const WRAPPER = /^\s*\{[^[]*?"(orders|data)"\s*:\s*\[/;
const NOT_DATA = /^\s*(\/\/|```|$)/;
const TOO_LONG = "one order takes over 1 MB";

export function jsonFormatOf(head: string): JsonFormat | null {
  if (/^\s*\[\s*([{\]"\d]|null|$)/.test(head) || WRAPPER.test(head)) return "json";
  const first = head.split(/[\r\n]/).find((line) => !NOT_DATA.test(line)) ?? "";
  if (/^\{".*\},?\s*$/m.test(head) || /^\s*\{.*\},?\s*$/.test(first)) return "json_lines";
  return /^\s*(\{|\[\s*(\{|$))/.test(first) ? "json" : null;
}

async function* lines(file: TextFile): AsyncGenerator<string> {
  let rest = "";
  for await (const chunk of file.chunks()) {
    // A closing CR waits, as its LF may open the next chunk.
    const whole = (rest + chunk).split(/\r\n|\n|\r(?!$)/);
    rest = whole.pop() ?? "";
    yield* whole;
    if (rest.length > MAX_RECORD_LENGTH) throw new RangeError(TOO_LONG);
  }
  yield rest;
}

async function* lineItems(file: TextFile): AsyncGenerator<Item> {
  let row = 0;
  for await (const line of lines(file)) {
    row += 1;
    if (!NOT_DATA.test(line))
      yield { row, read: () => JSON.parse(line.trim().replace(/,$/, "").normalize()) };
  }
}

async function* documentItems(file: TextFile): AsyncGenerator<Item> {
  let lengthSinceItem = 0;
  async function* bounded(): AsyncGenerator<string> {
    for await (const chunk of file.chunks()) {
      lengthSinceItem += chunk.length;
      if (lengthSinceItem > MAX_RECORD_LENGTH * 2) throw new RangeError(TOO_LONG);
      yield chunk.normalize();
    }
  }
  const key = WRAPPER.exec(file.head)?.[1];
  const items =
    key || file.head.trimStart().startsWith("[") ? new StreamArray() : new StreamValues();
  const tokens = new Parser({ streamValues: false, jsonStreaming: true });
  // A failure reaches the loop below, through `items`.
  pipeline(
    [
      Readable.from(bounded(), { objectMode: false }),
      tokens,
      ...(key ? [new Pick({ filter: key })] : []),
      items,
    ],
    () => {},
  );
  for await (const { key: index, value } of items) {
    lengthSinceItem = 0;
    yield { row: index + 1, read: () => value };
  }
}

function toEntry({ row, read }: Item, options: ImportOptions): Entry {
  let value: unknown;
  try {
    value = read();
  } catch {
    return { row, order_id: null, message: "The line is not valid JSON." };
  }
  return jsonEntry(row, value, options);
}

export async function jsonOrders(
  file: TextFile,
  format: JsonFormat,
  options: ImportOptions,
): Promise<Result<Orders>> {
  const items = format === "json" ? documentItems : lineItems;
  let expected = 0;
  try {
    for await (const _item of items(file)) {
      expected += 1;
      if (expected > MAX_ORDERS) return FILE_TOO_LARGE;
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).syscall) throw error;
    return unreadable(
      `The JSON cannot be read after ${count(expected, "order")} (${(error as Error).message}).`,
    );
  }
  return ok({
    expected,
    unread: [],
    async *entries() {
      for await (const item of items(file)) yield toEntry(item, options);
    },
  });
}
