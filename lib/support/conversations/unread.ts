import type { Tx } from "@/lib/db/types";

// A conversation is unread while its last message is not the customer's, and is past `readSeq`.

export async function unreadCount(tx: Tx, customerId: string): Promise<number> {
  const [{ count }] = await tx.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int AS count FROM "Conversation" c,
      LATERAL (SELECT seq, author FROM "Message" WHERE "conversationId" = c.id
        ORDER BY seq DESC LIMIT 1) newest
    WHERE c."customerId" = ${customerId} AND newest.seq > c."readSeq"
      AND newest.author <> 'customer'`;
  return count;
}

/** `seq` is the newest message that was on screen, so one that came meanwhile stays unread. */
export async function markRead(
  tx: Tx,
  { customerId, conversationId, seq }: { customerId: string; conversationId: string; seq: number },
): Promise<void> {
  await tx.$executeRaw`
    UPDATE "Conversation" SET "readSeq" = ${seq}
    WHERE id = ${conversationId} AND "customerId" = ${customerId} AND "readSeq" < ${seq}
      AND EXISTS (SELECT FROM "Message" WHERE seq = ${seq} AND "conversationId" = ${conversationId})`;
}
