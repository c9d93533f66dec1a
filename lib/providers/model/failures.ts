import { z } from "zod";
import type { ModelFailure } from "./model";

export type Diagnosis = Omit<ModelFailure, "kind" | "requestId">;

const DEFAULT_BACKOFF_MS = 500;
const NEVER_SENT = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|CERT|bad port/;
// Anthropic and Gemini give these causes with a plain 400.
const NO_CREDIT = /insufficient_quota|credit balance|insufficient (?:balance|credit|funds)/i;
const BAD_KEY = /api.key.(?:is )?(?:not valid|invalid|expired)|(?:valid|incorrect).api.key/i;
const MAX_READ_LENGTH = 2000;

const words = z.string().optional().catch(undefined);
const stated = z.object({
  message: words,
  detail: words,
  type: words,
  param: words,
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
});
const named = z.object({
  error: z.union([stated, z.string().transform((message) => ({ message }))]),
});

/** Servers put the error under `error`, in a list, in a choice, or at the top. */
const errorSchema: z.ZodType<z.infer<typeof stated>> = z.union([
  named.transform(({ error }) => error),
  z.tuple([named], z.unknown()).transform(([{ error }]) => error),
  z.object({ choices: z.tuple([named], z.unknown()) }).transform(({ choices }) => choices[0].error),
  stated,
]);

function retryAfterMs(headers: Headers): number {
  const header = headers.get("retry-after") ?? "";
  const waitMs = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return waitMs >= 0 ? waitMs : DEFAULT_BACKOFF_MS;
}

export function badAnswer(message: string): Diagnosis {
  return { code: "bad_answer", message, mayHaveCost: true, retryAfterMs: DEFAULT_BACKOFF_MS };
}

/** A 200 proves nothing: gateways put errors, and proxies put HTML, in its body. */
export function diagnoseBody(body: unknown): Diagnosis {
  const { message = "It was not in this API's format.", code } =
    errorSchema.safeParse(body).data ?? {};
  return code === 402 || code === "insufficient_quota"
    ? { code: "no_credit", message, mayHaveCost: false, retryAfterMs: null }
    : badAnswer(message);
}

/** `body` is the parsed JSON, if `text` is that. */
export function diagnoseStatus(
  { status, headers }: Pick<Response, "status" | "headers">,
  body: unknown,
  text: string,
): Diagnosis {
  const error = errorSchema.safeParse(body).data;
  const said = (error?.message ?? error?.detail ?? text).slice(0, MAX_READ_LENGTH);
  const where = error?.param && !said.includes(error.param) ? ` (${error.param})` : "";
  const message = `${status} ${said}${where}`.trim();
  const cause = `${error?.code} ${error?.type} ${said}`;
  const final = { message, mayHaveCost: false, retryAfterMs: null };
  if (status >= 500 || status === 408 || status === 409)
    return {
      code: "server_error",
      message,
      mayHaveCost: true,
      retryAfterMs: retryAfterMs(headers),
    };
  if (status === 402 || NO_CREDIT.test(cause)) return { ...final, code: "no_credit" };
  if (status === 429)
    return { ...final, code: "rate_limited", retryAfterMs: retryAfterMs(headers) };
  if (status === 401 || status === 403 || BAD_KEY.test(cause)) return { ...final, code: "bad_key" };
  return { ...final, code: status === 404 || status === 405 ? "not_found" : "rejected" };
}

function causes(error: unknown): string {
  if (!(error instanceof Error)) return "";
  return `${(error as NodeJS.ErrnoException).code ?? error.message} ${causes(error.cause)}`.trim();
}

export function diagnoseConnection(error: Error): Diagnosis {
  const message = causes(error);
  const mayHaveCost = !NEVER_SENT.test(message);
  return { code: "unreachable", message, mayHaveCost, retryAfterMs: DEFAULT_BACKOFF_MS };
}
