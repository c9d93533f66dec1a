import type { Saying } from "./saying";

export type RefusalKind =
  | "malformed"
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "not_found"
  | "conflict"
  | "too_large"
  | "rate_limited"
  | "unavailable"
  | "fault";

/** An expected "no". The message is for a person, and names the cause. Only faults throw. */
export interface Refusal {
  ok: false;
  kind: RefusalKind;
  code: string;
  message: string;
  /** The message, for a customer who reads another language. */
  says?: Saying[];
  /** For `Retry-After`. */
  retryAfterSeconds?: number;
}

export type Result<T> = { ok: true; value: T } | Refusal;

export function ok<T>(value: T): { ok: true; value: T } {
  return { ok: true, value };
}

export function refuse(kind: RefusalKind, code: string, message: string): Refusal {
  return { ok: false, kind, code, message };
}

export function mapResult<T, U>(result: Result<T>, change: (value: T) => U): Result<U> {
  return result.ok ? ok(change(result.value)) : result;
}

/**
 * For callers whose own input cannot be refused, such as tests and the demo: a refusal is then a
 * fault.
 */
export function must<T>(result: Result<T>): T {
  if (!result.ok) throw new Error(`Refused (${result.code}): ${result.message}`);
  return result.value;
}
