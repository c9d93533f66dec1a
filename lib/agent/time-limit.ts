import type { Clock } from "@/lib/domain/clock";

/**
 * Runs `work` with a signal that fires after `limitMs` on the desk's clock, or when `outer` does.
 */
export async function withTimeLimit<T>(
  clock: Clock,
  limitMs: number,
  outer: AbortSignal | null,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const limit = new AbortController();
  const abort = (): void => limit.abort();
  const cancel = clock.after(limitMs, abort);
  if (outer?.aborted) abort();
  outer?.addEventListener("abort", abort);
  try {
    return await work(limit.signal);
  } finally {
    cancel();
    outer?.removeEventListener("abort", abort);
  }
}

export function whenAborted(signal: AbortSignal): Promise<null> {
  return new Promise((resolve) => {
    if (signal.aborted) resolve(null);
    else signal.addEventListener("abort", () => resolve(null), { once: true });
  });
}
