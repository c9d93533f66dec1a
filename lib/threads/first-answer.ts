import type { Conversation, Tx } from "@/lib/db/types";
import { openTask } from "./tasks";

/**
 * If staff wrote first, the customer's answer opens a case for them, and the assistant stays out of
 * it. The caller holds the conversation's lock.
 */
export async function takeFirstAnswer(tx: Tx, conversationId: string, at: Date): Promise<void> {
  const [answered] = await tx.$queryRaw<Conversation[]>`
    UPDATE "Conversation"
    SET "awaitsAnswer" = false, "takenOverById" = coalesce("takenOverById", "answerForId")
    WHERE id = ${conversationId} AND "awaitsAnswer" RETURNING *`;
  if (!answered) return;
  const { customerId, aboutOrderId: orderId, takenOverById } = answered;
  const task = { kind: "handoff", subjectId: conversationId } as const;
  const summary = "The customer answered our message";
  await openTask(tx, { ...task, customerId, conversationId, orderId, summary, openedAt: at });
  const its = { tasks: { some: { ...task, closedAt: null } } };
  await tx.case.updateMany({ where: its, data: { withStaff: true } });
  // An open case on the same order stays with whoever has it.
  await tx.case.updateMany({
    where: { ...its, assigneeId: null, escalated: false },
    data: { assigneeId: takenOverById },
  });
}
