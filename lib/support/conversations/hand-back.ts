import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { postMessage } from "@/lib/threads/post-message";
import { closeTask } from "@/lib/threads/tasks";
import { lockConversation } from "./lock-conversation";

/** The last message that this person had on screen. */
const seenSeq = z.int32().min(0);

export const handBackInput = z.object({ conversation_id: id, seen_seq: seenSeq });

/** The caller holds the conversation's lock. */
export async function handBackWithin(
  tx: Tx,
  staff: StaffActor,
  conversation: Conversation,
  at: Date,
  { quietly = false } = {},
): Promise<void> {
  const { id: conversationId, takenOverById } = conversation;
  const closed = await closeTask(tx, {
    kind: "handoff",
    subjectId: conversationId,
    outcome: "handled",
    closedById: staff.id,
    closedAt: at,
  });
  if (!closed && !takenOverById) return;
  await tx.conversation.update({ where: { id: conversationId }, data: { takenOverById: null } });
  // The customer was told that a person would come, so they are also told when none is there any
  // longer. By mail that would be one more mail after the answer, and an answer to spam.
  const says = [saying("person.finished")];
  if (!quietly)
    await postMessage(tx, { conversationId, author: "desk", says, mail: false, createdAt: at });
  await audit(tx, {
    at,
    actor: staff,
    action: "conversation.handed_back",
    subjectId: conversationId,
  });
}

/**
 * Closes the hand-over and lets the model answer again, unless the customer has said something that
 * staff have not seen.
 */
export function handBack(
  desk: Desk,
  staff: StaffActor,
  input: z.infer<typeof handBackInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const conversation = await lockConversation(tx, input.conversation_id, {
      seq: input.seen_seq,
      by: staff.id,
    });
    if (!conversation.ok) return conversation;
    await handBackWithin(tx, staff, conversation.value, desk.clock.now());
    return ok(null);
  });
}
