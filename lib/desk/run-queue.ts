import PQueue from "p-queue";
import { inLane } from "@/lib/db/lanes";
import type { Config } from "@/lib/domain/config";

/** `chat` is any message whose sender waits for the answer, the API's too. */
export type Channel = "chat" | "mail";

/** Whose turn it is in this process. The runs themselves wait as rows, so a crash loses none. */
export interface RunQueue {
  /** A place for one more message, or null if there is none. Call the result to give it up. */
  takePlace(): (() => void) | null;
  isFull(): boolean;
  inTurn(channel: Channel, work: () => Promise<void>): Promise<void>;
  /** For a run's wait on the model, during which another may begin. */
  whileWaiting<T>(call: () => Promise<T>): Promise<T>;
  /** Mail that has not begun is left for the next start. */
  holdMail(): void;
}

/**
 * No run begins while `busy` others are at the desk's own work. So on a slow machine runs wait
 * before their clocks start, and not in their tools.
 */
const BOUNDS = { server: { atOnce: 128, busy: 16 }, embedded: { atOnce: 32, busy: 4 } };
const MAIL_SHARE = 1 / 4;

export function newRunQueue({ RUNS_AT_ONCE, RUNS_WAITING, DATABASE_URL }: Config): RunQueue {
  const bounds = BOUNDS[DATABASE_URL ? "server" : "embedded"];
  const atOnce = RUNS_AT_ONCE ?? bounds.atOnce;
  const runs = new PQueue({ concurrency: Math.min(atOnce, bounds.busy) });
  let waiting = 0;
  const countWaiting = (change: number): void => {
    waiting += change;
    runs.concurrency = Math.min(atOnce, bounds.busy + waiting);
  };
  const mail = new PQueue({ concurrency: Math.ceil(atOnce * MAIL_SHARE) });
  let places = atOnce + RUNS_WAITING;
  let mailHeld = false;
  return {
    takePlace() {
      if (places === 0) return null;
      places -= 1;
      return () => {
        places += 1;
      };
    },
    isFull: () => places === 0,
    inTurn(channel, work) {
      const run = (): Promise<void> => inLane("runs", work);
      if (channel === "chat") return runs.add(run);
      return mail.add(() => runs.add(async () => (mailHeld ? undefined : run()), { priority: -1 }));
    },
    async whileWaiting(call) {
      countWaiting(1);
      try {
        return await call();
      } finally {
        countWaiting(-1);
      }
    },
    holdMail() {
      mailHeld = true;
    },
  };
}
