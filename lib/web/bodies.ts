import type { z } from "zod";
import { isRecord } from "@/lib/desk/settings/merge-patch";
import { isTooDeep, MAX_JSON_DEPTH } from "@/lib/domain/input/json-shape";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Result, refuse } from "@/lib/domain/result";

const MAX_JSON_BYTES = 1_000_000;

/** Stops reading as soon as the body passes `maxBytes`. */
export async function readBytes(request: Request, maxBytes: number): Promise<Result<Buffer>> {
  const tooLarge = refuse(
    "too_large",
    "too_large",
    `The body is over the limit of ${maxBytes / 1_000_000} MB.`,
  );
  if (Number(request.headers.get("content-length")) > maxBytes) return tooLarge;
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    bytes += chunk.length;
    if (bytes > maxBytes) return tooLarge;
    chunks.push(chunk);
  }
  return ok(Buffer.concat(chunks));
}

/**
 * Keeps the first `maxBytes`. It reads on for as long again, so that a caller who is only a little
 * over has finished sending, and so hears the answer.
 */
export async function readStart(
  request: Request,
  maxBytes: number,
): Promise<{ start: Buffer; sizeBytes: number }> {
  const chunks: Uint8Array[] = [];
  let sizeBytes = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    if (sizeBytes <= maxBytes) chunks.push(chunk);
    sizeBytes += chunk.length;
    if (sizeBytes > 2 * maxBytes) break;
  }
  return { start: Buffer.concat(chunks), sizeBytes };
}

export async function readJson(
  request: Request,
  maxBytes = MAX_JSON_BYTES,
): Promise<Result<Record<string, unknown>>> {
  const bytes = await readBytes(request, maxBytes);
  if (!bytes.ok) return bytes;
  try {
    const body: unknown = JSON.parse(new TextDecoder().decode(bytes.value));
    if (isTooDeep(body))
      return refuse("invalid", "invalid_input", `The body nests over ${MAX_JSON_DEPTH} deep.`);
    return isRecord(body)
      ? ok(body)
      : refuse("malformed", "invalid_json", "The body must be a JSON object.");
  } catch {
    return refuse("malformed", "invalid_json", "The body is not valid JSON.");
  }
}

/** `fromPath` holds the fields that the address gives. They win over the body's. */
export async function readBody<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
  fromPath: object = {},
): Promise<Result<z.output<Schema>>> {
  const body = await readJson(request);
  return body.ok ? parse(schema, { ...body.value, ...fromPath }) : body;
}

/** An empty parameter counts as missing. */
export function readQuery<Schema extends z.ZodType>(
  request: Request,
  schema: Schema,
): Result<z.output<Schema>> {
  return parse(
    schema,
    Object.fromEntries([...new URL(request.url).searchParams].filter(([, value]) => value !== "")),
  );
}
