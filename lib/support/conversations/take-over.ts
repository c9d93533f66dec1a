import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { stopRun } from "@/lib/runs/stop-run";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { lockConversation } from "./lock-conversation";

export const takeOverInput = z.object({ conversation_id: id });

/**
 * The conversation also becomes this person's case, so that it cannot be taken and then forgotten.
 * The caller holds its lock.
 */
export async function takeOverWithin(
  tx: Tx,
  staff: StaffActor,
  conversation: Conversation,
  at: Date,
): Promise<void> {
  const { id: conversationId, customerId, takenOverById } = conversation;
  if (takenOverById === staff.id) return;
  await tx.conversation.update({
    where: { id: conversationId },
    data: { takenOverById: staff.id },
  });
  await handOver(tx, {
    conversationId,
    customerId,
    summary: "Staff took over the conversation.",
    openedAt: at,
  });
  await tx.case.updateMany({
    where: { tasks: { some: { kind: "handoff", subjectId: conversationId, closedAt: null } } },
    data: { assigneeId: staff.id },
  });
  if (!takenOverById)
    await postMessage(tx, {
      conversationId,
      author: "desk",
      says: [saying("person.joined")],
      mail: false,
      createdAt: at,
    });
  await audit(tx, {
    at,
    actor: staff,
    action: "conversation.taken_over",
    subjectId: conversationId,
  });
}

/**
 * Call it once a takeover has committed. A run that has ended by itself meanwhile needs no
 * stopping.
 */
export async function stopLiveRun(
  desk: Desk,
  staff: StaffActor,
  conversationId: string,
): Promise<void> {
  const live = await desk.db.run.findFirst({ where: { conversationId, state: "running" } });
  if (live) await stopRun(desk, staff, live.id);
}

/** Silences the model in a conversation until it is handed back. */
export async function takeOver(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  conversationId: string,
): Promise<Result<null>> {
  const conversation = await lockConversation(tx, conversationId);
  if (!conversation.ok) return conversation;
  await takeOverWithin(tx, staff, conversation.value, desk.clock.now());
  return ok(null);
}
