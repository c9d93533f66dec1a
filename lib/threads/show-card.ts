import type { Tx } from "@/lib/db/types";

export interface Card {
  conversationId: string;
  createdAt: Date;
  runId?: string;
  refundId?: string;
  orderChangeId?: string;
}

/** Puts a refund's or an order change's card in the conversation, unless it is there already. */
export async function showCard(
  tx: Tx,
  { conversationId, createdAt, runId, refundId, orderChangeId }: Card,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "Message" ("conversationId", author, text, "runId", "refundId", "orderChangeId",
      "createdAt", "awaitsMail")
    SELECT ${conversationId}::text, 'desk', '', ${runId ?? null}::text, ${refundId ?? null}::text,
      ${orderChangeId ?? null}::text, ${createdAt}::timestamp,
      is_on_mail(${conversationId}, ${runId ?? null})
    WHERE NOT EXISTS (
      SELECT FROM "Message"
      WHERE "conversationId" = ${conversationId}
        AND ("refundId" = ${refundId ?? null} OR "orderChangeId" = ${orderChangeId ?? null}))`;
}
