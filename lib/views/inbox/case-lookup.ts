import type { Case, CaseKind, Tx } from "@/lib/db/types";

const REFUND_STAGES: CaseKind[] = ["refund", "manual_payout", "failed_payout"];

/**
 * A refund opens a new case at each stage, so an older case's address leads to the stage that is
 * open now.
 */
export async function currentCase(tx: Tx, caseId: string): Promise<Case | null> {
  const found = await tx.case.findUnique({ where: { id: caseId } });
  if (!found?.closedAt || !REFUND_STAGES.includes(found.kind)) return found;
  return (
    (await tx.case.findFirst({
      where: { subjectId: found.subjectId, kind: { in: REFUND_STAGES }, closedAt: null },
    })) ?? found
  );
}

/** Of a refund's or a conversation's cases, an open one, or else the last to close. */
export function caseAbout(
  tx: Tx,
  subject: { refundId: string } | { conversationId: string },
): Promise<Case | null> {
  return tx.case.findFirst({
    where: subject,
    orderBy: [{ closedAt: { sort: "desc", nulls: "first" } }, { openedAt: "desc" }],
  });
}
