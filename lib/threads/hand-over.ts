import type { Tx } from "@/lib/db/types";
import { type NewCase, openCase } from "./open-case";

export type HandOver = Pick<
  NewCase,
  "customerId" | "summary" | "openedAt" | "runId" | "customerWords"
> & { conversationId: string };

/** Puts a conversation in front of staff. It has at most one open hand-over. */
export function handOver(tx: Tx, handing: HandOver): Promise<void> {
  return openCase(tx, { kind: "handoff", subjectId: handing.conversationId, ...handing });
}
