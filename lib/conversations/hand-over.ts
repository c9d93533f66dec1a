import { type NewCase, openCase } from "@/lib/cases/open-case";
import type { Tx } from "@/lib/db/types";

export type HandOver = Pick<
  NewCase,
  "customerId" | "summary" | "openedAt" | "runId" | "customerWords"
> & { conversationId: string };

/** Puts a conversation in front of staff. It has at most one open hand-over. */
export function handOver(tx: Tx, handing: HandOver): Promise<void> {
  return openCase(tx, { kind: "handoff", subjectId: handing.conversationId, ...handing });
}
