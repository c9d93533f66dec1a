import { WRITES } from "@/lib/db/changes";
import { inLane } from "@/lib/db/lanes";
import type { Desk } from "@/lib/desk/desk";
import { MINUTE_MS } from "@/lib/domain/clock";
import { nextDue } from "./next-due";

const LONGEST_DOZE_MS = MINUTE_MS;
/** Passes that end together share one look at what is due. */
const SETTLE_MS = 300;

export interface Doze {
  /** Call it as a pass begins. It resolves at the first reason for another pass after that. */
  nextCall(): Promise<void>;
  /** The pass may have left work for later, or for another worker. */
  passEnded(): void;
  /** For a pass that has changed something. */
  wake(): void;
}

/**
 * Lets the workers of an embedded desk sleep: its database runs on this thread, where polling costs
 * several percent of a core. They wake for a write, for work that falls due, and once a minute.
 */
export function startDozing(desk: Desk, stopping: AbortSignal): Doze {
  let call = (): void => {};
  let called: Promise<void>;
  let round: NodeJS.Timeout | undefined;
  let alarm: NodeJS.Timeout | undefined;
  let settling: NodeJS.Timeout | undefined;
  const wake = (): void => {
    call();
    if (stopping.aborted) return;
    called = new Promise((resolve) => {
      call = resolve;
    });
    round = round?.refresh() ?? setTimeout(wake, LONGEST_DOZE_MS);
  };
  const setAlarm = async (): Promise<void> => {
    const dueAt = await inLane("watch", () => nextDue(desk)).catch((fault) => {
      desk.log.error({ fault }, "the next due work could not be read");
      return 0;
    });
    const inMs = dueAt - +desk.clock.now();
    clearTimeout(alarm);
    if (inMs < LONGEST_DOZE_MS && !stopping.aborted) alarm = setTimeout(wake, Math.max(inMs, 0));
  };
  const unsubscribe = desk.changes.subscribe(WRITES, wake);
  stopping.addEventListener("abort", () => {
    unsubscribe();
    for (const timer of [round, alarm, settling]) clearTimeout(timer);
    wake();
  });
  wake();
  return {
    nextCall: () => called,
    wake,
    passEnded() {
      if (stopping.aborted) return;
      settling ??= setTimeout(() => {
        settling = undefined;
        void setAlarm();
      }, SETTLE_MS);
    },
  };
}
