import PQueue from "p-queue";
import { inLane } from "@/lib/db/lanes";
import type { Config } from "@/lib/domain/config";

/** `chat` is any message whose sender waits for the answer, the API's too. */
export type Channel = "chat" | "mail";

/** Whose turn it is in this process. The runs themselves wait as rows, so a crash loses none. */
export interface RunQueue {
  /** A place for one more message, or null if there is none. Call the result to give it up. */
  takePlace(): (() => void) | null;
  inTurn(channel: Channel, work: () => Promise<void>): Promise<void>;
  /** Mail that has not begun is left for the next start. */
  holdMail(): void;
}

const AT_ONCE = { server: 128, embedded: 32 };
const MAIL_SHARE = 1 / 4;

export function newRunQueue({ RUNS_AT_ONCE, RUNS_WAITING, DATABASE_URL }: Config): RunQueue {
  const atOnce = RUNS_AT_ONCE ?? AT_ONCE[DATABASE_URL ? "server" : "embedded"];
  const runs = new PQueue({ concurrency: atOnce });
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
    inTurn(channel, work) {
      const run = (): Promise<void> => inLane("runs", work);
      if (channel === "chat") return runs.add(run);
      return mail.add(() => runs.add(async () => (mailHeld ? undefined : run()), { priority: -1 }));
    },
    holdMail() {
      mailHeld = true;
    },
  };
}
