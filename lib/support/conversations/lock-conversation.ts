import type { Conversation, Tx } from "@/lib/db/types";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";

export const NO_SUCH_CONVERSATION: Refusal = refuse(
  "not_found",
  "conversation_not_found",
  "There is no such conversation.",
);

/**
 * The conversation, locked. Given `seenSeq`, it refuses if the customer has written since that
 * message.
 */
export async function lockConversation(
  tx: Tx,
  conversationId: string,
  seenSeq?: number,
): Promise<Result<Conversation>> {
  const [found] = await tx.$queryRaw<
    Conversation[]
  >`SELECT * FROM "Conversation" WHERE id = ${conversationId} FOR NO KEY UPDATE`;
  if (!found) return NO_SUCH_CONVERSATION;
  if (seenSeq === undefined) return ok(found);
  const unseen = await tx.message.findFirst({
    where: { conversationId, author: "customer", seq: { gt: seenSeq } },
  });
  return unseen
    ? refuse("conflict", "unseen_message", "The customer has written again. Read that first.")
    : ok(found);
}
