import { newId } from "@/lib/db/ids";
import type { Mail, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { placeInThread } from "./threading";

export interface MailToQueue {
  /** Names the occasion. A second mail with the same key is dropped. */
  key: string;
  to: string;
  subject: string;
  text: string;
  sendAt?: Date;
  /** False for words that a person wrote or approved. */
  automatic?: boolean;
}

export interface CustomersMail extends Omit<MailToQueue, "to"> {
  /** It then goes in that conversation's thread, under the customer's own subject if there is one. */
  conversationId?: string | null;
  /** The customer's message that it answers, if not their latest. */
  answersSeq?: number;
}

/** The mail goes if, and only if, `tx` commits. False when the desk has no mail server. */
export async function queueMail(
  desk: Desk,
  tx: Tx,
  {
    sendAt,
    ...mail
  }: MailToQueue & Partial<Pick<Mail, "customerId" | "conversationId" | "parents">>,
): Promise<boolean> {
  if (!desk.mail) return false;
  const id = newId("mail");
  const { count } = await tx.mail.createMany({
    data: [{ id, ...mail, createdAt: desk.clock.now() }],
    skipDuplicates: true,
  });
  if (count > 0) await desk.queue.enqueue(tx, "mail", id, sendAt);
  return true;
}

/** As `queueMail`, to the address on record. One who was erased, or gave none, gets nothing. */
export async function mailCustomer(
  desk: Desk,
  tx: Tx,
  customerId: string,
  { answersSeq, ...mail }: CustomersMail,
): Promise<boolean> {
  if (!desk.mail) return false;
  const { email: to, erasedAt } = await tx.customer.findUniqueOrThrow({
    where: { id: customerId },
  });
  if (erasedAt || to.endsWith(".invalid")) return false;
  const { parents, subject = mail.subject } = mail.conversationId
    ? await placeInThread(desk, tx, mail.conversationId, answersSeq)
    : { parents: [] };
  return queueMail(desk, tx, { ...mail, to, customerId, subject, parents });
}

export async function dropUnsentMail(tx: Tx, keyPrefix: string): Promise<void> {
  await tx.mail.deleteMany({ where: { key: { startsWith: keyPrefix }, sentAt: null } });
}
