import { audit } from "@/lib/db/audit";
import type { Case, Tx } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { closeCase } from "@/lib/threads/open-case";

export const NO_SUCH_CASE: Refusal = refuse(
  "not_found",
  "case_not_found",
  "There is no such case.",
);

/**
 * The case, locked, if it is still open. Otherwise says who closed it. Take an order's or a
 * conversation's lock before this one.
 */
export async function lockOpenCase(tx: Tx, caseId: string): Promise<Result<Case>> {
  const [found] = await tx.$queryRaw<
    Case[]
  >`SELECT * FROM "Case" WHERE id = ${caseId} FOR NO KEY UPDATE`;
  if (!found) return NO_SUCH_CASE;
  if (!found.closedAt) return ok(found);
  const closer = found.closedById
    ? await tx.staff.findUnique({ where: { id: found.closedById } })
    : null;
  return refuse(
    "conflict",
    "already_closed",
    `${closer?.name ?? "The desk"} has already closed this case as "${found.outcome}".`,
  );
}

export interface Settlement {
  outcome: string;
  note?: string | null;
  at: Date;
}

/** Closes a case that has no row of its own to carry the decision, so the audit log does. */
export async function settle(
  tx: Tx,
  staff: StaffActor,
  open: Case,
  { outcome, note, at }: Settlement,
): Promise<void> {
  const { id, kind, subjectId } = open;
  await closeCase(tx, { kind, subjectId, outcome, closedById: staff.id, closedAt: at });
  const detail = { kind, subject_id: subjectId, ...(note && { note }) };
  await audit(tx, { at, actor: staff, action: `case.${outcome}`, subjectId: id, detail });
}
