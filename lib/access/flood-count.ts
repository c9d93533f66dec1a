import type { Clock } from "@/lib/domain/clock";
import type { Refusal } from "@/lib/domain/result";
import { type Allowance, tooMany } from "./throttle";

export interface FloodCount {
  /** Counts one use, and refuses it if it is past the allowance. */
  add(subject: string): Refusal | null;
  /** Counts nothing. Refuses if the allowance is used up. */
  check(subject: string): Refusal | null;
}

// Subjects past this many share one count, so that a flood of addresses cannot fill the memory.
const MAX_SUBJECTS = 100_000;

/**
 * As `throttle`, but in this process's memory: for floods, where a write for each request would
 * itself be the harm.
 */
export function newFloodCount(clock: Clock, allowance: Allowance): FloodCount {
  const counts = new Map<string, number>();
  let resetsAtMs = 0;
  const attempt = (subject: string, uses: 0 | 1): Refusal | null => {
    const nowMs = clock.now().getTime();
    if (nowMs >= resetsAtMs) {
      counts.clear();
      resetsAtMs = nowMs + allowance.perMs;
    }
    const key = counts.has(subject) || counts.size < MAX_SUBJECTS ? subject : "";
    const used = counts.get(key) ?? 0;
    if (used >= allowance.most) return tooMany(allowance, resetsAtMs - nowMs);
    if (uses) counts.set(key, used + uses);
    return null;
  };
  return { add: (subject) => attempt(subject, 1), check: (subject) => attempt(subject, 0) };
}
