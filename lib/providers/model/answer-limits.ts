import { MAX_JSON_DEPTH } from "@/lib/domain/input/json-shape";

/** Room for the envelope, and for a server that overruns the cap and must still be charged. */
const SPARE_BYTES = 256_000;
const BYTES_A_TOKEN = 32;
const MAX_BYTES = 16_000_000;

export class Oversized extends Error {}

/** The Responses API repeats the request's tools and schema in its answer. */
export function mostAnswerBytes(requestBytes: number, maxOutputTokens: number): number {
  return Math.min(SPARE_BYTES + requestBytes + BYTES_A_TOKEN * maxOutputTokens, MAX_BYTES);
}

/** Hangs up as soon as the body passes `mostBytes`. */
export async function readBounded({ body }: Response, mostBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    bytes += chunk.length;
    if (bytes > mostBytes)
      throw new Oversized(`It was over ${mostBytes.toLocaleString("en")} bytes long.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

/** Parsing survives any depth, but checking, storing and showing the value do not. */
export function checkDepth(json: string): void {
  let depth = 0;
  let quoted = false;
  for (let at = 0; at < json.length; at += 1) {
    const character = json[at];
    if (character === "\\") at += 1;
    else if (character === '"') quoted = !quoted;
    else if (quoted) continue;
    else if (character === "]" || character === "}") depth -= 1;
    else if ((character === "[" || character === "{") && ++depth > MAX_JSON_DEPTH)
      throw new Oversized(`It was nested more than ${MAX_JSON_DEPTH} deep.`);
  }
}
