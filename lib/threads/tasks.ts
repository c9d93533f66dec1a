import { newId } from "@/lib/db/ids";
import type { CaseKind, Task, Tx } from "@/lib/db/types";

export type NewTask = Pick<Task, "kind" | "subjectId" | "customerId" | "summary" | "openedAt"> &
  Partial<Pick<Task, "orderId" | "refundId" | "conversationId" | "runId" | "customerWords">> & {
    request?: object;
    /** Its case, where the caller knows it. A closed one opens again. */
    caseId?: string;
    /** The failed refund whose case this carries on. */
    replacesId?: string | null;
  };

/**
 * The case of the problem that a task belongs to: its refund's, however long that has been closed;
 * its order's, while that is open or held; or the open one of its conversation, unless the two are
 * about different orders.
 */
async function caseFor(tx: Tx, task: NewTask): Promise<string | undefined> {
  const { customerId, orderId = null, conversationId = null } = task;
  const { refundId = null, replacesId = null } = task;
  const [found] = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT "caseId" AS id, 1 AS rank FROM "Task" WHERE "refundId" IN (${refundId}, ${replacesId})
        AND "customerId" = ${customerId}
      UNION ALL
      SELECT id, 2 FROM "Case" WHERE "orderId" = ${orderId} AND "customerId" = ${customerId}
        AND ("closedAt" IS NULL OR escalated)
      UNION ALL
      SELECT id, 3 FROM "Case" WHERE "conversationId" = ${conversationId}
        AND ("closedAt" IS NULL OR escalated) AND ("orderId" IS NULL OR ${orderId}::text IS NULL)
    ) AS found ORDER BY rank, id DESC LIMIT 1`;
  return found?.id;
}

/** Does nothing if that subject already has an open task of that kind. */
export async function openTask(tx: Tx, task: NewTask): Promise<void> {
  const id = newId("case");
  const caseId = task.caseId ?? (await caseFor(tx, task)) ?? id;
  await tx.$executeRaw`
    WITH task AS (
      INSERT INTO "Task"
      SELECT * FROM jsonb_populate_record(NULL::"Task", ${JSON.stringify({ ...task, id, caseId })}::jsonb)
      ON CONFLICT DO NOTHING RETURNING *)
    INSERT INTO "Case" (id, "taskId", kind, "customerId", summary, "createdAt", "openedAt")
    SELECT id, id, kind, "customerId", summary, "openedAt", "openedAt" FROM task
    WHERE "caseId" = id`;
}

export interface Closing {
  kind: CaseKind;
  subjectId: string;
  outcome: string;
  closedById: string | null;
  closedAt: Date;
}

/** False when there was no such open task. A case closes with its last. */
export async function closeTask(
  tx: Tx,
  { kind, subjectId, outcome, closedById, closedAt }: Closing,
): Promise<boolean> {
  const closed = await tx.$executeRaw`
    UPDATE "Task" SET "closedAt" = ${closedAt}, "closedById" = ${closedById}, outcome = ${outcome}
    WHERE kind = ${kind}::"CaseKind" AND "subjectId" = ${subjectId} AND "closedAt" IS NULL`;
  return closed > 0;
}
