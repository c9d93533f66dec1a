import type { Tx } from "@/lib/db/types";
import { type NewTask, openTask } from "./tasks";

export type HandOver = Pick<
  NewTask,
  "customerId" | "summary" | "openedAt" | "runId" | "customerWords"
> & { conversationId: string };

/** Puts a conversation in front of staff. It has at most one open hand-over. */
export function handOver(tx: Tx, handing: HandOver): Promise<void> {
  return openTask(tx, { kind: "handoff", subjectId: handing.conversationId, ...handing });
}
