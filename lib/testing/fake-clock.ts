import type { Clock } from "@/lib/domain/clock";

export interface FakeClock extends Clock {
  /** Moves time on, and fires the timers that fall due on the way. */
  advance(durationMs: number): void;
}

/**
 * Starts at the real time, because the queue compares a job's start with the database's own clock.
 */
export function fakeClock(start: Date = new Date()): FakeClock {
  let nowMs = start.getTime();
  const timers = new Set<{ atMs: number; callback: () => void }>();
  return {
    now: () => new Date(nowMs),
    after(delayMs, callback) {
      const timer = { atMs: nowMs + delayMs, callback };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    advance(durationMs) {
      const untilMs = nowMs + durationMs;
      for (;;) {
        const [next] = [...timers]
          .filter(({ atMs }) => atMs <= untilMs)
          .sort((a, b) => a.atMs - b.atMs);
        if (!next) break;
        timers.delete(next);
        nowMs = Math.max(nowMs, next.atMs);
        next.callback();
      }
      nowMs = untilMs;
    },
  };
}
