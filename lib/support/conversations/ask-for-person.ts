import type { z } from "zod";
import type { Desk } from "@/lib/desk/desk";
import { ok, type Result } from "@/lib/domain/result";
import { customerWrote } from "@/lib/threads/case-news";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { inConversation } from "./chat-request";
import type { chatRequest } from "./inputs";

/**
 * Needs no model, so it works when nothing else does. Asking again keeps the customer's place in
 * the queue.
 */
export function askForPerson(
  desk: Desk,
  customerId: string,
  input: z.infer<typeof chatRequest>,
): Promise<Result<{ conversationId: string }>> {
  return inConversation(
    desk,
    { scope: "person", customerId, input, title: "Talk to a person" },
    async (tx, conversationId) => {
      const now = desk.clock.now();
      const waiting = await tx.task.findFirst({
        where: { kind: "handoff", subjectId: conversationId, closedAt: null },
      });
      const lastWords = await tx.message.findFirst({
        where: { conversationId, author: "customer", attachmentId: null },
        orderBy: { seq: "desc" },
      });
      const summary = "The customer asked for a person";
      await handOver(tx, {
        conversationId,
        customerId,
        summary,
        customerWords: lastWords?.text,
        openedAt: now,
      });
      await customerWrote(tx, customerId, conversationId);
      const text = [
        waiting
          ? "This conversation is already with our staff."
          : "We have passed this conversation to our staff.",
        desk.mail
          ? "They will answer here, and you will get an email when they do."
          : "They will answer here.",
        ...(lastWords ? [] : ["Meanwhile, tell us what it is about."]),
      ].join(" ");
      await postMessage(tx, { conversationId, author: "desk", text, createdAt: now });
      return ok({ conversationId });
    },
  );
}
