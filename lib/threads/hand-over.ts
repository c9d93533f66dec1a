import type { Refund, Tx } from "@/lib/db/types";
import { customerWrote } from "./case-news";
import { closeTask, type NewTask, openTask } from "./tasks";

export type HandOver = Pick<
  NewTask,
  "customerId" | "summary" | "openedAt" | "runId" | "customerWords" | "orderId" | "caseId"
> & { conversationId: string };

/** Summaries of hand-overs that only keep something from going unseen. */
export const UNSEEN = {
  photo: "The customer sent a photo",
  words: "The customer added words to a form that made no new request",
};

/**
 * Puts a conversation in front of staff. It has at most one open hand-over, which keeps the first
 * words and the first run that it is given.
 */
export async function handOver(tx: Tx, handing: HandOver): Promise<void> {
  const { conversationId, customerWords = null, runId = null } = handing;
  const open = await tx.$executeRaw`
    UPDATE "Task" SET "customerWords" = coalesce("customerWords", ${customerWords}),
      "runId" = coalesce("runId", ${runId})
    WHERE kind = 'handoff' AND "subjectId" = ${conversationId} AND "closedAt" IS NULL`;
  if (open === 0) await openTask(tx, { kind: "handoff", subjectId: conversationId, ...handing });
}

/**
 * For what no run will answer. A case that staff are going to read anyway needs no further task;
 * nobody is bound to read one that was only turned down.
 */
export async function showToStaff(tx: Tx, handing: HandOver): Promise<void> {
  const { customerId, conversationId, orderId, customerWords } = handing;
  await customerWrote(tx, customerId, conversationId, customerWords);
  const read = await tx.case.findFirst({
    where: {
      conversationId,
      closedAt: null,
      ...(orderId && { orderId }),
      OR: [{ kind: { not: "declined" } }, { withStaff: true }],
    },
  });
  if (!read) await handOver(tx, handing);
  else if (read.asideUntil)
    await tx.case.update({ where: { id: read.id }, data: { asideUntil: null } });
}

/** A new request shows the photo, or the words, that a hand-over in its case was holding. */
export async function closeUnseen(tx: Tx, refund: Refund, closedAt: Date): Promise<void> {
  const held = await tx.$queryRaw<{ subjectId: string }[]>`
    SELECT t."subjectId" FROM "Task" own
    JOIN "Case" c ON c.id = own."caseId" AND NOT c."withStaff"
    JOIN "Task" t ON t."caseId" = c.id AND t.kind = 'handoff' AND t."closedAt" IS NULL
    JOIN "Conversation" v ON v.id = t."subjectId" AND v."takenOverById" IS NULL
    WHERE own."refundId" = ${refund.id} AND t."runId" IS NULL AND (
      (t.summary = ${UNSEEN.photo} AND t."subjectId" = ${refund.conversationId}) OR
      (t.summary = ${UNSEEN.words} AND strpos(${refund.customerWords}, t."customerWords") > 0))`;
  for (const { subjectId } of held)
    await closeTask(tx, {
      kind: "handoff",
      subjectId,
      outcome: "requested",
      closedById: null,
      closedAt,
    });
}
