import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { ok, type Result } from "@/lib/domain/result";
import { handBackInput } from "./hand-back";
import { lockConversation } from "./lock-conversation";
import { type Written, writeToCustomer } from "./staff-message";
import { takeOverWithin } from "./take-over";

export const replyInput = handBackInput.extend({
  text: freeText(MAX_MESSAGE_LENGTH),
});

type Reply = z.infer<typeof replyInput>;

/** Answers as a person, from the conversation's own page, and waits for the customer. */
export async function replyInChat(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  reply: Reply,
): Promise<Result<Written>> {
  const locked = await lockConversation(tx, reply.conversation_id, {
    seq: reply.seen_seq,
    by: staff.id,
  });
  if (!locked.ok) return locked;
  const conversation = locked.value;
  const at = desk.clock.now();
  if (!conversation.takenOverById) await takeOverWithin(tx, staff, conversation, at);
  const written = await writeToCustomer(desk, tx, staff, conversation, reply);

  await tx.case.updateMany({
    where: { tasks: { some: { kind: "handoff", subjectId: conversation.id, closedAt: null } } },
    data: { asideUntil: "customer_answers", asideAt: at },
  });
  return ok(written);
}
