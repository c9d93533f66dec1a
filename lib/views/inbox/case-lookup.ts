import type { Task, Tx } from "@/lib/db/types";

/** Of a refund's or a conversation's tasks, an open one, or else the last to close. */
export function taskAbout(
  tx: Tx,
  subject: { refundId: string } | { conversationId: string },
): Promise<Task | null> {
  return tx.task.findFirst({
    where: subject,
    orderBy: [{ closedAt: { sort: "desc", nulls: "first" } }, { openedAt: "desc" }],
  });
}
