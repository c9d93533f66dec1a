import { z } from "zod";
import { once } from "@/lib/db/once";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText, id } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { ok, type Result } from "@/lib/domain/result";
import { handBackInput, handBackWithin } from "./hand-back";
import { lockConversation } from "./lock-conversation";
import { type Written, writeToCustomer } from "./staff-message";
import { stopLiveRun, takeOverWithin } from "./take-over";

export const replyInput = handBackInput.extend({
  request_id: id,
  text: freeText(MAX_MESSAGE_LENGTH),
  /** `wait` keeps the conversation, with its case aside until the customer answers. */
  next: z.enum(["wait", "hand_back"]),
});

type Reply = z.infer<typeof replyInput>;

async function replyWithin(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  reply: Reply,
): Promise<Result<Written>> {
  const locked = await lockConversation(tx, reply.conversation_id, reply.seen_seq);
  if (!locked.ok) return locked;
  const conversation = locked.value;
  const at = desk.clock.now();
  if (reply.next === "wait" && !conversation.takenOverById)
    await takeOverWithin(tx, staff, conversation, at);
  const written = await writeToCustomer(desk, tx, staff, conversation, reply.text);
  if (reply.next === "hand_back") await handBackWithin(tx, staff, conversation, at);
  else {
    await tx.case.updateMany({
      where: { kind: "handoff", subjectId: conversation.id, closedAt: null },
      data: { asideUntil: "customer_answers", asideAt: at },
    });
  }
  return ok(written);
}

/** Answers as a person. The same request again posts and mails nothing more. */
export async function replyAsStaff(
  desk: Desk,
  staff: StaffActor,
  reply: Reply,
): Promise<Result<Written>> {
  const key = {
    scope: "staff-reply",
    requestId: reply.request_id,
    body: [reply.conversation_id, reply.text],
    at: desk.clock.now(),
  };
  const written = await desk.db.$transaction((tx) =>
    once(tx, key, () => replyWithin(desk, tx, staff, reply)),
  );
  if (written.ok && reply.next === "wait") await stopLiveRun(desk, staff, reply.conversation_id);
  return written;
}
