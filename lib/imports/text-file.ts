import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import iconv from "iconv-lite";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "./limits";

const HEAD_BYTES = 64_000;

export interface TextFile {
  /** Enough of its start to tell its format. */
  head: string;
  chunks(): AsyncIterable<string>;
}

export function unreadable(message: string): Refusal {
  return refuse("invalid", "unreadable_file", `${message} Nothing was imported.`);
}

function utf16Of(head: Buffer): string | undefined {
  const start = head.toString("latin1", 0, 8);
  if (start.startsWith("\xff\xfe") || /^([^\0]\0){4}/.test(start)) return "utf-16le";
  if (start.startsWith("\xfe\xff") || /^(\0[^\0]){4}/.test(start)) return "utf-16be";
}

/**
 * Null when the file is not UTF-8 and has whole words outside ASCII, which no Western European text
 * does.
 */
async function byteEncodingOf(path: string): Promise<string | null> {
  const utf8 = new TextDecoder();
  let valid = 0;
  let invalid = 0;
  let otherScript = false;
  for await (const chunk of createReadStream(path)) {
    const text = utf8.decode(chunk, { stream: true });
    valid += text.match(/[\u0080-\ufffc]/g)?.length ?? 0;
    invalid += text.match(/\ufffd/g)?.length ?? 0;
    otherScript ||= invalid > 0 && /[\x80-\xff]{4}/.test(chunk.toString("latin1"));
  }
  if (invalid === 0 || valid > invalid * 2) return "utf-8";
  return otherScript ? null : "windows-1252";
}

async function* decode(path: string, encoding: string): AsyncGenerator<string> {
  // Not TextDecoder, which in some Node versions reads Windows-1252 as Latin-1 and so loses the
  // euro sign.
  const decoder = iconv.getDecoder(encoding as iconv.Encoding);
  for await (const chunk of createReadStream(path)) yield decoder.write(chunk);
  yield decoder.end() ?? "";
}

export async function openTextFile(
  path: string,
  givenEncoding?: string,
): Promise<Result<TextFile>> {
  if ((await stat(path)).size > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  const bytes = await buffer(createReadStream(path, { end: HEAD_BYTES }));
  const utf16 = utf16Of(bytes);
  if (!utf16 && bytes.subarray(0, 16).includes(0)) {
    return unreadable(
      "The file is a workbook, an archive or another file that is not text. Save or unpack it as CSV.",
    );
  }
  const encoding = utf16 ?? givenEncoding ?? (await byteEncodingOf(path));
  if (!encoding || !iconv.encodingExists(encoding)) {
    return unreadable(
      "The file's encoding is not clear. Save it as CSV UTF-8, or set encoding, such as encoding=windows-1251.",
    );
  }
  const head = iconv.decode(bytes, encoding);
  return head.trim()
    ? ok({ head, chunks: () => decode(path, encoding) })
    : unreadable("The file is empty.");
}
