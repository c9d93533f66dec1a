import { audit } from "@/lib/db/audit";
import { inLane } from "@/lib/db/lanes";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { DAY_MS, later } from "@/lib/domain/clock";
import { REMOVED, removeTranscripts } from "./remove-transcripts";

const BATCH_SIZE = 200;

/** Locked, so that a message which arrives meanwhile waits, and is kept. */
async function lockQuietConversations(tx: Tx, before: Date, afterId: string): Promise<string[]> {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Conversation" c
    WHERE id > ${afterId} AND "createdAt" < ${before}
      AND (title <> ${REMOVED}
        OR EXISTS (SELECT FROM "Message"
        WHERE "conversationId" = c.id AND text NOT IN ('', ${REMOVED})))
      AND NOT EXISTS (SELECT FROM "Message"
        WHERE "conversationId" = c.id AND "createdAt" >= ${before})
      AND NOT EXISTS (SELECT FROM "Attachment"
        WHERE "conversationId" = c.id AND "createdAt" >= ${before})
      AND NOT EXISTS (SELECT FROM "Task" WHERE "conversationId" = c.id AND "closedAt" IS NULL)
      AND NOT EXISTS (SELECT FROM "Run" WHERE "conversationId" = c.id AND "endedAt" IS NULL)
    ORDER BY id LIMIT ${BATCH_SIZE} FOR UPDATE SKIP LOCKED`;
  return rows.map(({ id }) => id);
}

/**
 * Removes the words of each conversation that has been quiet for the retention period, unless staff
 * still have a case in it.
 */
export async function expireTranscripts(desk: Desk): Promise<void> {
  const { transcript_days: days } = (await currentSettings(desk.db)).retention;
  if (days === null) return;
  const at = desk.clock.now();
  const removeBatch = async (tx: Tx, afterId: string): Promise<string | undefined> => {
    const ids = await lockQuietConversations(tx, later(at, -days * DAY_MS), afterId);
    if (ids.length === 0) return undefined;
    await removeTranscripts(tx, ids);
    await audit(tx, {
      at,
      actor: DESK,
      action: "transcripts.expired",
      subjectId: "desk",
      detail: { conversations: ids.length, days },
    });
    return ids.at(-1);
  };
  for (let lastId: string | undefined = ""; lastId !== undefined; ) {
    const afterId: string = lastId;
    lastId = await inLane("bulk", () => desk.db.$transaction((tx) => removeBatch(tx, afterId)));
    // The embedded database answers without letting a request in.
    await new Promise(setImmediate);
  }
}
