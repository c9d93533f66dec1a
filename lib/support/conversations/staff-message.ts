import { audit } from "@/lib/db/audit";
import type { Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { postMessage } from "@/lib/threads/post-message";
import { deliver } from "../mail/deliver";

export interface Written {
  /** False when it is only in the chat. */
  mailed: boolean;
}

/**
 * A person's words go into the chat, and by mail as well, because the customer may have left long
 * ago.
 */
export async function writeToCustomer(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  conversation: Conversation,
  { text, caseId }: { text: string; caseId?: string },
): Promise<Written> {
  const at = desk.clock.now();
  const seq = await postMessage(tx, {
    conversationId: conversation.id,
    author: "staff",
    staffId: staff.id,
    caseId,
    text,
    mail: true,
    createdAt: at,
  });
  await audit(tx, {
    at,
    actor: staff,
    action: "conversation.replied",
    subjectId: conversation.id,
    detail: { message_seq: seq },
  });
  return { mailed: await deliver(desk, tx, conversation.id) };
}
