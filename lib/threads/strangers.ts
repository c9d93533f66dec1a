import type { Tx } from "@/lib/db/types";
import { type HandOver, handOver } from "./hand-over";

/** From now on, each request in this conversation is marked, and is decided by a person. */
export async function markUnverified(tx: Tx, conversationId: string): Promise<void> {
  await tx.conversation.updateMany({
    where: { id: conversationId, unverified: false },
    data: { unverified: true },
  });
}

/**
 * Puts someone whom nothing ties to an order in front of staff, who can link them to one. The case
 * has no order and the assistant stays out of it, so they learn nothing meanwhile.
 */
export async function openStrangerCase(
  tx: Tx,
  handing: Omit<HandOver, "orderId" | "caseId">,
): Promise<void> {
  await markUnverified(tx, handing.conversationId);
  await handOver(tx, handing);
  await tx.case.updateMany({
    where: {
      tasks: { some: { kind: "handoff", subjectId: handing.conversationId, closedAt: null } },
    },
    data: { withStaff: true },
  });
}
