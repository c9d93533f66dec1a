import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { threadProvedBy } from "@/lib/desk/outbox/threading";
import { later } from "@/lib/domain/clock";
import { MAIL_ALLOWANCES } from "@/lib/domain/mail-limits";
import type { IncomingMail } from "@/lib/providers/mail/mail";
import { markUnverified } from "@/lib/threads/strangers";

/** Whose case it is when a mail names no sender. Nothing is ever sent to it. */
export const NOBODY = "no-sender@unknown.invalid";

export interface Sender {
  /** The mail carries a secret that went to this address, or its domain vouches for it. */
  verified: boolean;
  /** No order is theirs, or linked to them. */
  isStranger: boolean;
  /** The conversation of their own that the mail carries on. */
  conversationId: string | null;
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

/** What is known of whoever wrote as this customer. It waits for any other mail of theirs. */
export async function whoWrote(
  desk: Desk,
  tx: Tx,
  customerId: string,
  { parents, passedDmarc }: IncomingMail,
): Promise<Sender> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`mail from ${customerId}`}))`;
  const proved = parents.flatMap((id) => threadProvedBy(desk, id) ?? []).reverse();
  const own = await tx.conversation.findMany({ where: { id: { in: proved }, customerId } });
  const bySecret = proved.find((threadId) => own.some(({ id }) => id === threadId));
  const tooMany = await overAllowance(tx, customerId, desk.clock.now());
  const latest = (messageId?: {
    in: string[];
  }): Promise<{ conversationId: string | null } | null> =>
    tx.receivedMail.findFirst({
      where: { customerId, messageId, conversationId: { not: null } },
      select: { conversationId: true },
      orderBy: { id: "desc" },
    });
  // A flood makes one case, and not one for each mail.
  const earlier = bySecret
    ? null
    : ((await latest({ in: parents })) ?? (tooMany ? await latest() : null));
  const where = { customerId };
  return {
    verified: passedDmarc || bySecret !== undefined || proved.includes(customerId),
    isStranger:
      !(await tx.order.findFirst({ where })) && !(await tx.orderLink.findFirst({ where })),
    conversationId: bySecret ?? earlier?.conversationId ?? null,
    tooMany,
  };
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
