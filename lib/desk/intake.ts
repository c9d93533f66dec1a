import PQueue from "p-queue";
import { isDatabaseDown } from "@/lib/db/faults";
import { CONNECTIONS, inLane } from "@/lib/db/lanes";
import type { Clock } from "@/lib/domain/clock";
import type { Config } from "@/lib/domain/config";
import { runsAtOnce } from "./run-queue";

/** The messages that this process has let in, from their arrival until their runs end. */
export interface Intake {
  isFull(): boolean;
  /** Whether a message with this key has a place. It may not be stored yet. */
  holds(key: string): boolean;
  /** Repeats of a key share its place. Call the result to give it up. */
  takePlace(key: string): () => void;
  /** Each message is stored whole before a later one begins, but a person's goes first. */
  store<T>(sender: "person" | "program", work: () => Promise<T>): Promise<T>;
  /** When the oldest message that is not stored yet came. */
  unstoredSince(): Date | undefined;
}

export function newIntake(config: Config, clock: Clock): Intake {
  const places = runsAtOnce(config) + config.RUNS_WAITING;
  const holders = new Map<string, number>();
  const unstored = new Set<{ since: Date }>();
  const storing = new PQueue({ concurrency: CONNECTIONS.messages });
  let outage: { fault: unknown } | undefined;
  return {
    isFull: () => holders.size >= places,
    holds: (key) => holders.has(key),
    takePlace(key) {
      holders.set(key, (holders.get(key) ?? 0) + 1);
      return () => {
        const others = (holders.get(key) ?? 1) - 1;
        if (others > 0) holders.set(key, others);
        else holders.delete(key);
      };
    },
    store(sender, work) {
      const outageBefore = outage;
      const inTurn = async (): ReturnType<typeof work> => {
        // Or each in the line would wait out a deadline of its own.
        if (outage && outage !== outageBefore) throw outage.fault;
        return inLane("messages", work).catch((fault) => {
          if (isDatabaseDown(fault)) outage = { fault };
          throw fault;
        });
      };
      const message = { since: clock.now() };
      unstored.add(message);
      return storing
        .add(inTurn, { priority: sender === "person" ? 1 : 0 })
        .finally(() => unstored.delete(message));
    },
    unstoredSince: () => unstored.values().next().value?.since,
  };
}
