import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Case, Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { must, ok, type Result, refuse } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { showCard } from "@/lib/threads/show-card";
import { handBackWithin } from "../conversations/hand-back";
import { ownConversation } from "../conversations/own-conversation";
import { type Written, writeToCustomer } from "../conversations/staff-message";
import { takeOverWithin } from "../conversations/take-over";
import { concludeTask } from "./lock-case";

/** A member of staff at a case that is locked, and is as they saw it. */
export interface AtCase {
  desk: Desk;
  tx: Tx;
  staff: StaffActor;
  found: Case;
}

export interface Answer {
  text: string;
  /** `wait` puts the case aside until the customer answers. */
  next: "stay" | "wait" | "close";
}

/** A refund that came by the API has no conversation until somebody needs one. */
async function conversationFor({ desk, tx, found }: AtCase): Promise<Conversation> {
  const { id, customerId, conversationId, orderId, refundId } = found;
  const createdAt = desk.clock.now();
  const title = orderId ? saying("title.order", { order: orderId }) : saying("title.staff");
  const conversation = must(
    await ownConversation(tx, { customerId, conversationId, title }, createdAt),
  );
  const data = { conversationId: conversation.id };
  if (!conversationId) await tx.case.update({ where: { id }, data });
  if (!refundId) return conversation;
  await tx.refund.updateMany({ where: { id: refundId, conversationId: null }, data });
  await showCard(tx, { ...data, refundId, createdAt });
  return conversation;
}

async function handOvers({ tx, found }: AtCase): Promise<Conversation[]> {
  const tasks = await tx.task.findMany({
    where: { caseId: found.id, kind: "handoff", closedAt: null },
  });
  return tx.conversation.findMany({
    where: { id: { in: tasks.map(({ subjectId }) => subjectId) } },
  });
}

/** Ends the case's hand-overs. With `quietly`, the customer has just been told something better. */
export async function endHandOvers(at: AtCase, { quietly }: { quietly: boolean }): Promise<number> {
  const conversations = await handOvers(at);
  for (const conversation of conversations)
    await handBackWithin(at.tx, at.staff, conversation, at.desk.clock.now(), { quietly });
  return conversations.length;
}

/** Closes what words can close. A refund, a payment or a change waits for its own decision. */
export async function closeWithWords(at: AtCase): Promise<Result<null>> {
  const { desk, tx, staff, found } = at;
  const declined = await tx.task.findMany({
    where: { caseId: found.id, kind: "declined", closedAt: null },
  });
  for (const task of declined)
    await concludeTask(tx, staff, task, { outcome: "agreed", at: desk.clock.now() });
  return (await endHandOvers(at, { quietly: false })) + declined.length > 0
    ? ok(null)
    : refuse("conflict", "needs_decision", "This case closes only with its decision.");
}

async function waitForAnswer(at: AtCase, now: Date): Promise<void> {
  const { tx, staff, found } = at;
  for (const conversation of await handOvers(at))
    if (!conversation.takenOverById) await takeOverWithin(tx, staff, conversation, now);
  await tx.case.update({
    where: { id: found.id },
    data: {
      asideUntil: "customer_answers",
      asideAt: now,
      withStaff: true,
      assigneeId: found.assigneeId ?? staff.id,
    },
  });
}

/** Writes to the customer, in the chat and by mail. */
export async function answerCase(at: AtCase, { text, next }: Answer): Promise<Result<Written>> {
  const { desk, tx, staff, found } = at;
  const now = desk.clock.now();
  const conversation = await conversationFor(at);
  const written = await writeToCustomer(desk, tx, staff, conversation, { text, caseId: found.id });
  const action = next === "wait" ? "case.asked" : "case.replied";
  await audit(tx, { at: now, actor: staff, action, subjectId: found.id });
  if (next === "wait") await waitForAnswer(at, now);
  // With nothing that words can close, the reply still goes, and the case stays open.
  if (next === "close") await closeWithWords(at);
  return ok(written);
}

export async function noteOnCase(
  { desk, tx, staff, found }: AtCase,
  text: string,
): Promise<Result<null>> {
  const at = desk.clock.now();
  await tx.staffNote.create({
    data: {
      id: newId("snt"),
      customerId: found.customerId,
      caseId: found.id,
      staffId: staff.id,
      text,
      createdAt: at,
    },
  });
  await audit(tx, { at, actor: staff, action: "case.noted", subjectId: found.id });
  return ok(null);
}
