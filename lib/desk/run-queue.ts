import PQueue from "p-queue";
import { inLane } from "@/lib/db/lanes";
import type { Config } from "@/lib/domain/config";

/** `chat` is any message whose sender waits for the answer, the API's too. */
export type Channel = "chat" | "mail";

/** Whose turn it is in this process. The runs themselves wait as rows, so a crash loses none. */
export interface RunQueue {
  inTurn(channel: Channel, work: () => Promise<void>): Promise<void>;
  /** For a run's wait on the model, during which another may take its place at work. */
  whileWaiting<T>(call: () => Promise<T>): Promise<T>;
  /** Mail that has not begun is left for the next start. */
  holdMail(): void;
}

/**
 * Only `busy` runs at a time are at the desk's own work. So on a slow machine a run waits before
 * its clock starts, or after the model has answered, and never in a tool.
 */
const BOUNDS = { server: { atOnce: 128, busy: 16 }, embedded: { atOnce: 32, busy: 4 } };
const MAIL_SHARE = 1 / 4;
const PRIORITY = { begun: 1, chat: 0, mail: -1 };

function boundsOf({ DATABASE_URL }: Config): (typeof BOUNDS)["server"] {
  return BOUNDS[DATABASE_URL ? "server" : "embedded"];
}

export function runsAtOnce(config: Config): number {
  return config.RUNS_AT_ONCE ?? boundsOf(config).atOnce;
}

export function newRunQueue(config: Config): RunQueue {
  const runs = new PQueue({ concurrency: runsAtOnce(config) });
  const mail = new PQueue({ concurrency: Math.ceil(runsAtOnce(config) * MAIL_SHARE) });
  const busy = new PQueue({ concurrency: boundsOf(config).busy });
  const atWork: (() => void)[] = [];
  const goToWork = (priority: number): Promise<unknown> =>
    new Promise((goOn) => {
      void busy.add(() => new Promise<void>((leave) => goOn(atWork.push(leave))), { priority });
    });
  const leaveWork = (): void => atWork.pop()?.();
  let mailHeld = false;
  return {
    inTurn(channel, work) {
      const priority = PRIORITY[channel];
      const run = async (): Promise<void> => {
        await goToWork(priority);
        if (channel === "mail" && mailHeld) leaveWork();
        else await inLane("runs", work).finally(leaveWork);
      };
      const queue = (): Promise<void> => runs.add(run, { priority });
      return channel === "mail" ? mail.add(queue) : queue();
    },
    whileWaiting(call) {
      leaveWork();
      return call().finally(() => goToWork(PRIORITY.begun));
    },
    holdMail() {
      mailHeld = true;
    },
  };
}
