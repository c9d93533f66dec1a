import { audit } from "@/lib/db/audit";
import type { Case, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { takeBackApproval } from "@/lib/refunds/take-back";

export interface Hold {
  by: string;
  note: string | null;
}

type Held = Pick<Case, "id" | "orderId">;

/** A hold covers the whole order, so that no second case is a way round it. */
function heldCases({ id, orderId }: Held): { escalated: true; OR: object[] } {
  return { escalated: true, OR: [{ id }, ...(orderId ? [{ orderId }] : [])] };
}

export async function holdOn(tx: Tx, held: Held): Promise<Hold | null> {
  const found = await tx.case.findFirst({
    where: heldCases(held),
    select: { tasks: { select: { id: true } } },
  });
  if (!found) return null;
  const entry = await tx.auditEntry.findFirst({
    where: { subjectId: { in: found.tasks.map(({ id }) => id) }, action: "case.escalated" },
    orderBy: { seq: "desc" },
  });
  const { note = null } = (entry?.detail ?? {}) as { note?: string };
  return { by: entry?.actorName ?? "Someone", note };
}

export function holdSentence({ by, note }: Hold): string {
  return `${by} put this on hold${note ? `: “${note}”` : ""}. Only a manager can decide or pay it.`;
}

/** A payout that has not left yet waits for a manager too. The caller holds the order's lock. */
export async function escalate(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  held: Case,
  note?: string | null,
): Promise<Result<null>> {
  const { id, orderId } = held;
  await tx.case.update({
    where: { id },
    data: { escalated: true, assigneeId: null, asideUntil: null },
  });
  const unsent = orderId
    ? await tx.refund.findMany({
        where: { orderId, status: "approved", provider: { not: "manual" } },
      })
    : [];
  // Taking one back revises the order, which can move the next.
  for (const refund of unsent)
    if (await tx.refund.findFirst({ where: { id: refund.id, status: "approved" } }))
      await takeBackApproval(desk, tx, refund.id, { verb: "held", actor: staff });
  const detail = { note: note || null };
  await audit(tx, {
    at: desk.clock.now(),
    actor: staff,
    action: "case.escalated",
    subjectId: id,
    detail,
  });
  return ok(null);
}

export async function liftHold(
  desk: Desk,
  tx: Tx,
  manager: StaffActor,
  held: Case,
): Promise<Result<null>> {
  const { count } = await tx.case.updateMany({
    where: heldCases(held),
    data: { escalated: false },
  });
  if (count === 0) return refuse("conflict", "not_held", "This case is not on hold.");
  await audit(tx, {
    at: desk.clock.now(),
    actor: manager,
    action: "case.lifted",
    subjectId: held.id,
  });
  return ok(null);
}
