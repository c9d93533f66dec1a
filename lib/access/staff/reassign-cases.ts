import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Case, Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Actor, StaffActor } from "@/lib/domain/actor";
import type { reassignInput } from "@/lib/domain/input/support-tools";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { lockStaff } from "./create-staff";

interface Move {
  fromId: string;
  /** Null for the queue. */
  to: Staff | null;
  /** Also brings back what was put aside, because nobody is watching it any longer. */
  hasLeft?: boolean;
  actor: Actor;
  at: Date;
}

/** Moves someone's open cases, their chats, and the answers that they await. Counts the cases. */
export async function moveCases(tx: Tx, { fromId, to, hasLeft, actor, at }: Move): Promise<number> {
  const toId = to?.id ?? null;
  // Conversations before cases, as every other writer takes them.
  const chats = await tx.$queryRaw<{ id: string; takenOverById: string | null }[]>`
    SELECT id, "takenOverById" FROM "Conversation"
    WHERE "takenOverById" = ${fromId} OR ("awaitsAnswer" AND "answerForId" = ${fromId})
    ORDER BY id FOR NO KEY UPDATE`;
  const takenIds = chats.filter((chat) => chat.takenOverById === fromId).map(({ id }) => id);
  const cases = await tx.$queryRaw<(Case & { chatIds: string[] })[]>`
    SELECT * FROM "Case" c, LATERAL (SELECT ARRAY(SELECT "subjectId" FROM "Task"
      WHERE "caseId" = c.id AND kind = 'handoff' AND "closedAt" IS NULL
        AND "subjectId" = ANY(${takenIds}::text[])) AS "chatIds") chats
    WHERE "closedAt" IS NULL AND ("assigneeId" = ${fromId} OR "chatIds" <> '{}')
    ORDER BY id FOR NO KEY UPDATE OF c`;
  await tx.conversation.updateMany({
    where: { id: { in: chats.map(({ id }) => id) }, answerForId: fromId },
    data: { answerForId: toId },
  });
  await tx.conversation.updateMany({
    where: { id: { in: takenIds } },
    data: { takenOverById: toId },
  });

  let moved = 0;
  for (const { id, assigneeId, chatIds } of cases) {
    const isTheirs = assigneeId === fromId;
    await tx.case.update({
      where: { id },
      data: {
        version: { increment: 1 },
        ...(isTheirs && { assigneeId: toId }),
        ...(hasLeft && { asideUntil: null }),
        // The customer was talking to a person, so the assistant does not step in.
        ...(chatIds.length > 0 && { withStaff: true }),
      },
    });
    if (!isTheirs) continue;
    moved += 1;
    const action = to ? "case.assigned" : "case.unassigned";
    await audit(tx, {
      at,
      actor,
      action,
      subjectId: id,
      detail: { from_id: fromId, to: to?.name },
    });
  }
  return moved;
}

/** Anyone may, as anyone may assign the same cases one by one. */
export async function reassignCases(
  desk: Desk,
  staff: StaffActor,
  { from_id: fromId, to_id: toId }: z.infer<typeof reassignInput>,
): Promise<Result<{ moved: number }>> {
  if (fromId === toId) return refuse("invalid", "same_person", "Those cases are already theirs.");
  return desk.db.$transaction(async (tx) => {
    await lockStaff(tx);
    const to = toId ? await tx.staff.findFirst({ where: { id: toId, disabled: false } }) : null;
    if (toId && !to)
      return refuse("invalid", "staff_not_found", "That person is not an active member of staff.");
    return ok({ moved: await moveCases(tx, { fromId, to, actor: staff, at: desk.clock.now() }) });
  });
}
