import type { Prisma, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { threadProvedBy } from "@/lib/desk/outbox/threading";
import { later } from "@/lib/domain/clock";
import { MAIL_ALLOWANCES } from "@/lib/domain/mail-limits";
import type { IncomingMail } from "@/lib/providers/mail/mail";
import { markUnverified } from "@/lib/threads/strangers";
import { hasOrders } from "../customers/has-orders";

/** Whose case it is when a mail names no sender. Nothing is ever sent to it. */
export const NOBODY = "no-sender@unknown.invalid";

export interface Sender {
  /** The mail carries a secret that went to this address, or its domain vouches for it. */
  verified: boolean;
  /** No order is theirs, or linked to them. */
  isStranger: boolean;
  /** The conversation of their own that the mail carries on. */
  conversationId: string | null;
  /** It answers a mail of that conversation, so its subject is nothing new. */
  isReply: boolean;
  /** Why their mail gets no answer for now. */
  tooMany: string | null;
}

async function overAllowance(tx: Tx, customerId: string, now: Date): Promise<string | null> {
  for (const { most, perMs, per } of MAIL_ALLOWANCES) {
    const createdAt = { gt: later(now, -perMs) };
    const where = { customerId, createdAt, conversationId: { not: null } };
    if ((await tx.receivedMail.count({ where })) >= most)
      return `It was not answered: this address has sent more than ${most} mails in ${per}.`;
  }
  return null;
}

/** The conversation of their latest mail that fits. */
async function lastMailedIn(
  tx: Tx,
  customerId: string,
  fits: Prisma.ReceivedMailWhereInput = {},
): Promise<string | null> {
  const mail = await tx.receivedMail.findFirst({
    where: { customerId, conversationId: { not: null }, ...fits },
    select: { conversationId: true },
    orderBy: { id: "desc" },
  });
  return mail?.conversationId ?? null;
}

async function stillWithStaff(tx: Tx, customerId: string): Promise<string | null> {
  const open = await tx.task.findMany({ where: { customerId, kind: "handoff", closedAt: null } });
  const conversationId = { in: open.map(({ subjectId }) => subjectId) };
  return lastMailedIn(tx, customerId, { conversationId });
}

/** What is known of whoever wrote as this customer. It waits for any other mail of theirs. */
export async function whoWrote(
  desk: Desk,
  tx: Tx,
  customerId: string,
  { from, parents, passedDmarc }: IncomingMail,
): Promise<Sender> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`mail from ${customerId}`}))`;
  const proved = parents.flatMap((id) => threadProvedBy(desk, id) ?? []).reverse();
  const own = await tx.conversation.findMany({ where: { id: { in: proved }, customerId } });
  const bySecret = proved.find((threadId) => own.some(({ id }) => id === threadId));
  const tooMany = await overAllowance(tx, customerId, desk.clock.now());
  const isStranger = !(await hasOrders(tx, customerId));
  let conversationId =
    bySecret ?? (await lastMailedIn(tx, customerId, { messageId: { in: parents } }));
  const isReply = conversationId !== null;
  // A flood makes one case, and so do a stranger's mails. Those with no sender may be anyone's.
  if (tooMany) conversationId ??= await lastMailedIn(tx, customerId);
  if (isStranger && from) conversationId ??= await stillWithStaff(tx, customerId);
  const verified = passedDmarc || bySecret !== undefined || proved.includes(customerId);
  return { verified, isStranger, conversationId, isReply, tooMany };
}

/**
 * Sets the conversation's mark by its latest mail. Requests that were marked stay so, and the mark
 * stays while a run, which may be an unverified mail's, has yet to make its own.
 */
export async function markBy(tx: Tx, conversationId: string, sender: Sender): Promise<void> {
  if (!sender.verified) return markUnverified(tx, conversationId);
  if (sender.isStranger) return;
  await tx.conversation.updateMany({
    where: {
      id: conversationId,
      unverified: true,
      runs: { none: { endedAt: null } },
    },
    data: { unverified: false },
  });
}
