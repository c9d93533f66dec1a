import type { Tx } from "@/lib/db/types";

/** Stands where someone's words were. The rows stay, so that cards, costs and links still hold. */
export const REMOVED = "[removed]";

/** Removes all that anyone wrote or showed in these conversations, and every copy of it. */
export async function removeTranscripts(tx: Tx, conversationIds: string[]): Promise<void> {
  const where = { conversationId: { in: conversationIds } };
  await tx.conversation.updateMany({
    where: { id: { in: conversationIds } },
    data: { title: REMOVED, namedOrder: null, namedPostcode: null },
  });
  await tx.$executeRaw`
    UPDATE "Conversation" SET "titleSays" = NULL WHERE id = ANY(${conversationIds})`;
  await tx.$executeRaw`
    UPDATE "Message" SET text = ${REMOVED}, says = NULL
    WHERE "conversationId" = ANY(${conversationIds}) AND text NOT IN ('', ${REMOVED})`;
  await tx.attachment.deleteMany({ where });
  await tx.receivedMail.deleteMany({ where });
  await tx.note.deleteMany({ where });
  await tx.emailDraft.updateMany({ where, data: { subject: REMOVED, body: REMOVED } });
  await tx.run.updateMany({ where, data: { reply: REMOVED, withheldReply: null } });
  await tx.$executeRaw`
    UPDATE "Step" SET arguments = NULL, result = NULL, says = NULL
    WHERE "runId" IN (SELECT id FROM "Run" WHERE "conversationId" = ANY(${conversationIds}))`;
  await tx.task.updateMany({
    where: { ...where, customerWords: { not: null } },
    data: { customerWords: null },
  });
  await tx.refund.updateMany({
    where: { ...where, customerWords: { not: null } },
    data: { customerWords: null },
  });
}
