import { newId } from "@/lib/db/ids";
import type { Case, CaseKind, Tx } from "@/lib/db/types";

export type NewCase = Pick<Case, "kind" | "subjectId" | "customerId" | "summary" | "openedAt"> &
  Partial<
    Pick<Case, "orderId" | "refundId" | "conversationId" | "runId" | "customerWords" | "escalated">
  > & { request?: object };

/** Does nothing if that subject already has an open case of that kind. */
export async function openCase(tx: Tx, newCase: NewCase): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Case" SELECT *
    FROM jsonb_populate_record(NULL::"Case",
      ${JSON.stringify({ id: newId("case"), escalated: false, ...newCase })}::jsonb)
    ON CONFLICT DO NOTHING`;
}

export interface Closing {
  kind: CaseKind;
  subjectId: string;
  outcome: string;
  closedById: string | null;
  closedAt: Date;
}

/** False when there was no such open case. */
export async function closeCase(
  tx: Tx,
  { kind, subjectId, outcome, closedById, closedAt }: Closing,
): Promise<boolean> {
  const closed = await tx.$executeRaw`
    UPDATE "Case" SET "closedAt" = ${closedAt}, "closedById" = ${closedById}, outcome = ${outcome},
      "asideUntil" = NULL
    WHERE kind = ${kind}::"CaseKind" AND "subjectId" = ${subjectId} AND "closedAt" IS NULL`;
  return closed > 0;
}

/** Brings back the cases that were put aside until this happened. */
export async function wakeCases(
  tx: Tx,
  event:
    | { customerId: string; asideUntil: "customer_answers" }
    | { orderId: string; asideUntil: "goods_return" },
): Promise<void> {
  await tx.case.updateMany({ where: { ...event, closedAt: null }, data: { asideUntil: null } });
}
