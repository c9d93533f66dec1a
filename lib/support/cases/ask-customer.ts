import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { once } from "@/lib/db/once";
import type { Case, Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText, id } from "@/lib/domain/input/fields";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { must, ok, type Result } from "@/lib/domain/result";
import { seenSeq } from "@/lib/support/conversations/hand-back";
import { lockConversation } from "@/lib/support/conversations/lock-conversation";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { type Written, writeToCustomer } from "@/lib/support/conversations/staff-message";
import { showCard } from "@/lib/threads/show-card";
import { lockOpenCase } from "./lock-case";

export const questionInput = z.object({
  request_id: id,
  case_id: id,
  seen_seq: seenSeq,
  text: freeText(MAX_MESSAGE_LENGTH),
});

type Question = z.infer<typeof questionInput>;

/** A refund that came by the API has no conversation until somebody needs one. */
async function conversationFor(
  tx: Tx,
  { customerId, conversationId, orderId, refundId }: Case,
  now: Date,
): Promise<Conversation> {
  const conversation = must(
    await ownConversation(tx, { customerId, conversationId, title: `About order ${orderId}` }, now),
  );
  if (refundId) await showCard(tx, { conversationId: conversation.id, refundId, createdAt: now });
  return conversation;
}

async function askWithin(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  { case_id, seen_seq, text }: Question,
): Promise<Result<Written>> {
  const known = await tx.case.findUnique({ where: { id: case_id } });
  const seen = known?.conversationId
    ? await lockConversation(tx, known.conversationId, seen_seq)
    : ok(null);
  if (!seen.ok) return seen;
  const open = await lockOpenCase(tx, case_id);
  if (!open.ok) return open;
  const at = desk.clock.now();
  const conversation = await conversationFor(tx, open.value, at);
  await tx.case.update({
    where: { id: case_id },
    data: {
      conversationId: conversation.id,
      asideUntil: "customer_answers",
      asideAt: at,
      assigneeId: open.value.assigneeId ?? staff.id,
    },
  });
  await audit(tx, { at, actor: staff, action: "case.asked", subjectId: case_id });
  return ok(await writeToCustomer(desk, tx, staff, conversation, text));
}

/** Puts a question to the customer, and the case aside until they answer. */
export function askCustomer(
  desk: Desk,
  staff: StaffActor,
  question: Question,
): Promise<Result<Written>> {
  const key = {
    scope: "staff-question",
    requestId: question.request_id,
    body: [question.case_id, question.text],
    at: desk.clock.now(),
  };
  return desk.db.$transaction((tx) => once(tx, key, () => askWithin(desk, tx, staff, question)));
}
