import { audit } from "@/lib/db/audit";
import type { Case, Task, Tx } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { closeTask } from "@/lib/threads/tasks";

export const NO_SUCH_CASE: Refusal = refuse(
  "not_found",
  "case_not_found",
  "There is no such case.",
);

/** Any task's id leads to its case, so a link from before two were joined still works. */
export async function findCase(tx: Tx, id: string): Promise<Case | null> {
  return (await tx.task.findUnique({ where: { id }, select: { case: true } }))?.case ?? null;
}

/** Take a conversation's lock first, then an order's, then this one. */
export async function lockCase(tx: Tx, id: string): Promise<Case | null> {
  const [found] = await tx.$queryRaw<Case[]>`
    SELECT * FROM "Case" WHERE id = (SELECT "caseId" FROM "Task" WHERE id = ${id})
    FOR NO KEY UPDATE`;
  return found ?? null;
}

export async function alreadyClosed(
  tx: Tx,
  closed: Pick<Task, "closedById" | "outcome">,
): Promise<Refusal> {
  const { closedById, outcome } = closed;
  const closer = closedById ? await tx.staff.findUnique({ where: { id: closedById } }) : null;
  return refuse(
    "conflict",
    "already_closed",
    `${closer?.name ?? "The desk"} has already closed this case as "${outcome}".`,
  );
}

export async function lockOpenCase(tx: Tx, caseId: string): Promise<Result<Case>> {
  const found = await lockCase(tx, caseId);
  if (!found) return NO_SUCH_CASE;
  return found.closedAt ? alreadyClosed(tx, found) : ok(found);
}

/** The task on screen: the one named, or else the case's most pressing. */
export async function lockOpenTask(tx: Tx, caseId: string, taskId?: string): Promise<Result<Task>> {
  const open = await lockOpenCase(tx, caseId);
  if (!open.ok) return open;
  const task = await tx.task.findFirst({
    where: { id: taskId ?? open.value.taskId, caseId: open.value.id },
  });
  if (!task) return NO_SUCH_CASE;
  return task.closedAt ? alreadyClosed(tx, task) : ok(task);
}

export interface Conclusion {
  outcome: string;
  note?: string | null;
  at: Date;
}

/** Closes a task that has no row of its own to carry the decision, so the audit log does. */
export async function concludeTask(
  tx: Tx,
  staff: StaffActor,
  open: Task,
  { outcome, note, at }: Conclusion,
): Promise<void> {
  const { caseId, kind, subjectId } = open;
  await closeTask(tx, { kind, subjectId, outcome, closedById: staff.id, closedAt: at });
  const detail = { kind, subject_id: subjectId, ...(note && { note }) };
  await audit(tx, { at, actor: staff, action: `case.${outcome}`, subjectId: caseId, detail });
}
