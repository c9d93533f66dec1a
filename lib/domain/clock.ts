export interface Clock {
  now(): Date;
  /** Returns the function that cancels the timer. */
  after(delayMs: number, callback: () => void): () => void;
}

/** Calls `beat` each time `everyMs` has passed, until the returned function is called. */
export function heartbeat(clock: Clock, everyMs: number, beat: () => void): () => void {
  const onBeat = (): void => {
    cancel = clock.after(everyMs, onBeat);
    beat();
  };
  let cancel = clock.after(everyMs, onBeat);
  return () => cancel();
}

export const SECOND_MS = 1000;
export const MINUTE_MS = 60 * SECOND_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export function later(time: Date, delayMs: number): Date {
  return new Date(time.getTime() + delayMs);
}

/** Daily ceilings turn over at midnight UTC. */
export function utcDay(time: Date): string {
  return time.toISOString().slice(0, 10);
}
