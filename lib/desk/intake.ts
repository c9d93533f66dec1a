import PQueue from "p-queue";
import { isDatabaseDown } from "@/lib/db/faults";
import { CONNECTIONS, inLane } from "@/lib/db/lanes";
import type { Config } from "@/lib/domain/config";
import { runsAtOnce } from "./run-queue";

/** The messages that this process has let in, from their arrival until their runs end. */
export interface Intake {
  isFull(): boolean;
  /** Whether a message with this key has a place. It may not be stored yet. */
  holds(key: string): boolean;
  /** Call the result to give the place up. */
  takePlace(key: string): () => void;
  /** Each message is stored whole before a later one begins, but a person's goes first. */
  store<T>(sender: "person" | "program", work: () => Promise<T>): Promise<T>;
}

export function newIntake(config: Config): Intake {
  const places = runsAtOnce(config) + config.RUNS_WAITING;
  const taken = new Set<{ key: string }>();
  const storing = new PQueue({ concurrency: CONNECTIONS.messages });
  let outage: { fault: unknown } | undefined;
  return {
    isFull: () => taken.size >= places,
    holds: (key) => [...taken].some((place) => place.key === key),
    takePlace(key) {
      const place = { key };
      taken.add(place);
      return () => void taken.delete(place);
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
      return storing.add(inTurn, { priority: sender === "person" ? 1 : 0 });
    },
  };
}
