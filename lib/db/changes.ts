import { EventEmitter } from "node:events";
import type { Connection } from "./connection";

/**
 * Says that rows changed, in any process. Triggers send the topics: a customer's id for anything in
 * their chat, a member of staff's for their own row, and `cases` for the inbox. One listener serves
 * every open page, so idle ones cost the database nothing.
 */
export interface Changes {
  /** Returns the function that unsubscribes. */
  subscribe(topic: string, onChange: () => void): () => void;
}

/** The topic of any write to the embedded database but the workers' own. */
export const WRITES = "writes";

export async function watchChanges(connection: Connection): Promise<Changes> {
  const emitter = new EventEmitter().setMaxListeners(0);
  await connection.listen("desk_changes", (topic) => {
    for (const name of topic === null ? emitter.eventNames() : [topic]) emitter.emit(name);
  });
  connection.whenWritten?.(() => emitter.emit(WRITES));
  return {
    subscribe(topic, onChange) {
      emitter.on(topic, onChange);
      return () => void emitter.off(topic, onChange);
    },
  };
}
