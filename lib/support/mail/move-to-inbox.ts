import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { must, ok, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { ensureCustomer } from "@/lib/orders/customers";
import { postMessage } from "@/lib/threads/post-message";
import { openStrangerCase } from "@/lib/threads/strangers";
import { ownConversation } from "../conversations/own-conversation";
import { NOBODY } from "./sender";
import { IS_BOUNCE } from "./undelivered";

const GONE = refuse("not_found", "mail_not_found", "That mail is no longer kept.");

/** For a person's mail that was taken for a machine's. It becomes a case, with no run and no answer. */
export async function moveToInbox(
  desk: Desk,
  staff: StaffActor,
  id: string,
): Promise<Result<{ conversationId: string }>> {
  const at = desk.clock.now();
  const { from } = (await desk.db.receivedMail.findUnique({ where: { id } })) ?? {};
  if (from === undefined) return GONE;
  const { id: customerId } = await ensureCustomer(desk.db, from ?? NOBODY, at);
  return desk.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT FROM "ReceivedMail" WHERE id = ${id} FOR UPDATE`;
    const mail = await tx.receivedMail.findUnique({ where: { id } });
    if (!mail) return GONE;
    if (mail.conversationId) return ok({ conversationId: mail.conversationId });
    // A bounce quotes a customer's mail, which is not its sender's to read.
    if (mail.setAside === IS_BOUNCE)
      return refuse("conflict", "is_bounce", "This is a report on our own mail, not a message.");
    const text = clip(`${mail.subject}\n\n${mail.text}`.trim(), MAX_MESSAGE_LENGTH);
    const choice = { customerId, conversationId: null, title: mail.subject || text };
    const { id: conversationId } = must(await ownConversation(tx, choice, at));
    const message = { conversationId, text, byMail: true, createdAt: at };
    const messageSeq = await postMessage(tx, { ...message, author: "customer" });
    const data = { customerId, conversationId, messageSeq, setAside: null };
    await tx.receivedMail.update({ where: { id }, data });
    const summary = "A mail that had been set aside";
    await openStrangerCase(tx, {
      customerId,
      conversationId,
      summary,
      customerWords: text,
      openedAt: at,
    });
    await audit(tx, { at, actor: staff, action: "mail.moved_to_inbox", subjectId: conversationId });
    return ok({ conversationId });
  });
}
