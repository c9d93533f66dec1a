import type { Conversation, Tx } from "@/lib/db/types";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";

export const NO_SUCH_CONVERSATION: Refusal = refuse(
  "not_found",
  "conversation_not_found",
  "There is no such conversation.",
);

/**
 * The conversation, locked. Given the last message that someone has `seen`, it refuses if the
 * customer or a colleague has written since.
 */
export async function lockConversation(
  tx: Tx,
  conversationId: string,
  seen?: { seq: number; by: string },
): Promise<Result<Conversation>> {
  const [found] = await tx.$queryRaw<
    Conversation[]
  >`SELECT * FROM "Conversation" WHERE id = ${conversationId} FOR NO KEY UPDATE`;
  if (!found) return NO_SUCH_CONVERSATION;
  if (!seen) return ok(found);
  const unseen = await tx.message.findFirst({
    where: {
      conversationId,
      seq: { gt: seen.seq },
      OR: [{ author: "customer" }, { author: "staff", staffId: { not: seen.by } }],
    },
  });
  if (!unseen) return ok(found);
  const colleague =
    unseen.staffId && (await tx.staff.findUnique({ where: { id: unseen.staffId } }));
  const news = colleague
    ? `${colleague.name} has just answered: “${clip(unseen.text, 300)}”`
    : "The customer has written again.";
  return refuse("conflict", "unseen_message", `${news} Read that first.`);
}
