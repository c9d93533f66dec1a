import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";

export interface MailToQueue {
  /** Names the occasion. A second mail with the same key is dropped. */
  key: string;
  to: string;
  subject: string;
  text: string;
  sendAt?: Date;
}

/** The mail goes if, and only if, `tx` commits. False when the desk has no mail server. */
export async function queueMail(
  desk: Desk,
  tx: Tx,
  { sendAt, ...mail }: MailToQueue,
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

/** As `queueMail`, to the address on record. An erased customer gets nothing. */
export async function mailCustomer(
  desk: Desk,
  tx: Tx,
  customerId: string,
  mail: Omit<MailToQueue, "to">,
): Promise<boolean> {
  if (!desk.mail) return false;
  const customer = await tx.customer.findUniqueOrThrow({ where: { id: customerId } });
  // Someone who left a message and no address has a stand-in for one.
  if (customer.email.endsWith(".invalid")) return false;
  return !customer.erasedAt && queueMail(desk, tx, { ...mail, to: customer.email });
}

export async function dropUnsentMail(tx: Tx, keyPrefix: string): Promise<void> {
  await tx.mail.deleteMany({ where: { key: { startsWith: keyPrefix }, sentAt: null } });
}
