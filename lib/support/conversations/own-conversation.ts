import { newId } from "@/lib/db/ids";
import type { Conversation, Tx } from "@/lib/db/types";
import { insertRow } from "@/lib/db/write-row";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { ENGLISH, type Saying, speak } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";

export interface ConversationChoice {
  customerId: string;
  /** Null starts a new one, named `title`. */
  conversationId: string | null;
  title: string | Saying;
}

/** Another customer's conversation looks like one that does not exist. */
export async function ownConversation(
  tx: Tx,
  { customerId, conversationId, title }: ConversationChoice,
  now: Date,
): Promise<Result<Conversation>> {
  if (conversationId === null) {
    const titleSays = typeof title === "string" ? undefined : (title as object);
    const words = typeof title === "string" ? title : speak(title, ENGLISH);
    return ok(
      await insertRow(tx, "Conversation", {
        id: newId("cnv"),
        customerId,
        title: clip(words.replace(/\s+/g, " "), 80),
        titleSays,
        createdAt: now,
      }),
    );
  }
  const found = await tx.conversation.findFirst({ where: { id: conversationId, customerId } });
  return found
    ? ok(found)
    : refuse("not_found", "conversation_not_found", "This customer has no such conversation.");
}
