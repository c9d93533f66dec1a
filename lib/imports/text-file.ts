import { isAscii } from "node:buffer";
import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";

const HEAD_BYTES = 64_000;
const BLOCK_BYTES = 16;
const START_BLOCKS = 4;
const SAMPLE_BLOCKS = 4000;
/** A sheet has too few words to tell among more: a £ would pass for a Polish or a Hebrew letter. */
const ENCODINGS = [
  "utf-8",
  "ascii",
  "utf-16",
  "utf-16-le",
  "utf-16-be",
  "cp1252",
  "cp1251",
  "cp932",
  "cp949",
  "gb18030",
];

export interface TextFile {
  encoding: string;
  /** Enough of its start to tell its format. */
  head: string;
  chunks(): AsyncIterable<string>;
}

export function unreadable(message: string): Refusal {
  return refuse("invalid", "unreadable_file", `${message} Nothing was imported.`);
}

/**
 * The file's start, and the stretches around bytes outside ASCII. An export can run for megabytes
 * before its first accent, and its numbers and addresses would drown the few that it has.
 */
async function tellingSample(path: string): Promise<Buffer> {
  const blocks: Buffer[] = [];
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    if (blocks.length > 0 && isAscii(chunk)) continue;
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES) {
      const around = chunk.subarray(Math.max(0, at - 2 * BLOCK_BYTES), at + 3 * BLOCK_BYTES);
      if (blocks.length < START_BLOCKS || !isAscii(around))
        blocks.push(Buffer.from(chunk.subarray(at, at + BLOCK_BYTES)));
    }
    if (blocks.length >= SAMPLE_BLOCKS) break;
  }
  return Buffer.concat(blocks);
}

async function* decode(path: string, encoding: string): AsyncGenerator<string> {
  // Not TextDecoder, which in some Node versions reads Windows-1252 as Latin-1 and so loses the
  // euro sign.
  const decoder = iconv.getDecoder((encoding === "ascii" ? "utf-8" : encoding) as iconv.Encoding);
  for await (const chunk of createReadStream(path)) yield decoder.write(chunk);
  yield decoder.end() ?? "";
}

export async function openTextFile(
  path: string,
  givenEncoding?: string,
): Promise<Result<TextFile>> {
  const encoding =
    givenEncoding ??
    chardet.detect(await tellingSample(path), { includeEncodings: ENCODINGS }).encoding;
  if (!encoding || !iconv.encodingExists(encoding)) {
    return unreadable(
      "The file is not text or an Excel workbook (.xlsx). Save or unpack it as CSV, or if it is text, set encoding, such as encoding=windows-1251.",
    );
  }
  const bytes = await buffer(createReadStream(path, { end: HEAD_BYTES }));
  const head = iconv.decode(bytes, encoding);
  return head.trim()
    ? ok({ encoding, head, chunks: () => decode(path, encoding) })
    : unreadable("The file is empty.");
}
