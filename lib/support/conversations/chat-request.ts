import type { z } from "zod";
import { once } from "@/lib/db/once";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Result } from "@/lib/domain/result";
import type { Saying } from "@/lib/domain/saying";
import type { chatRequest } from "./inputs";
import { lockConversation } from "./lock-conversation";
import { ownConversation } from "./own-conversation";

interface ChatWork {
  scope: string;
  customerId: string;
  input: z.infer<typeof chatRequest>;
  /** For the conversation, if it is new. */
  title: string | Saying;
  /** Picks the conversation, in place of the request. Null starts one. */
  choose?(tx: Tx): Promise<string | null>;
}

/**
 * Does `work` once for a request id, in the customer's own conversation, and with that conversation
 * locked.
 */
export function inConversation<T>(
  desk: Desk,
  { scope, customerId, input, title, choose }: ChatWork,
  work: (tx: Tx, conversationId: string) => Promise<Result<T>>,
): Promise<Result<T>> {
  const { request_id: requestId, ...body } = input;
  const at = desk.clock.now();
  return desk.db.$transaction((tx) =>
    once(tx, { scope: `${scope}:${customerId}`, requestId, body, at }, async () => {
      const chosen = choose ? await choose(tx) : (body.conversation_id ?? null);
      const conversation = await ownConversation(
        tx,
        { customerId, conversationId: chosen, title },
        at,
      );
      if (!conversation.ok) return conversation;
      const conversationId = conversation.value.id;
      await lockConversation(tx, conversationId);
      const answer = await work(tx, conversationId);
      if (!answer.ok && !chosen) await tx.conversation.delete({ where: { id: conversationId } });
      return answer;
    }),
  );
}
