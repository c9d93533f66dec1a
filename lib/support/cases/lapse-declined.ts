import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import { DAY_MS, later } from "@/lib/domain/clock";

const LAPSE_MS = 30 * DAY_MS;
const BATCH_SIZE = 200;

async function lapseBatch(tx: Tx, now: Date): Promise<number> {
  const before = later(now, -LAPSE_MS);
  // The cases first, as staff's commands take them, or the two could deadlock over a task.
  const cases = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Case" c
    WHERE "closedAt" IS NULL AND kind = 'declined' AND "openedAt" < ${before}
      AND NOT escalated AND "asideUntil" IS NULL
      AND NOT EXISTS (SELECT FROM "Message" WHERE "conversationId" = c."conversationId"
        AND "createdAt" >= ${before} AND (c."withStaff" OR author = 'staff'))
    LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE SKIP LOCKED`;
  const lapsed = await tx.task.updateManyAndReturn({
    where: {
      caseId: { in: cases.map(({ id }) => id) },
      kind: "declined",
      closedAt: null,
      openedAt: { lt: before },
    },
    data: { closedAt: now, outcome: "lapsed" },
  });
  for (const subjectId of new Set(lapsed.map(({ caseId }) => caseId)))
    await audit(tx, { at: now, actor: DESK, action: "case.lapsed", subjectId });
  return lapsed.length;
}

/**
 * Closes turned-down requests that nobody has taken up, which would otherwise keep their chats from
 * retention and their customers from erasure for good.
 */
export async function lapseDeclined(desk: Desk): Promise<void> {
  const now = desk.clock.now();
  while ((await desk.db.$transaction((tx) => lapseBatch(tx, now))) >= BATCH_SIZE)
    await new Promise(setImmediate);
}
