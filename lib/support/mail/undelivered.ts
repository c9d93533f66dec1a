import { newId } from "@/lib/db/ids";
import type { Mail, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { mailIdIn } from "@/lib/desk/outbox/threading";
import { DAY_MS, later } from "@/lib/domain/clock";
import { clip, storable } from "@/lib/domain/words";
import type { Bounce } from "@/lib/providers/mail/mail";
import { handOver } from "@/lib/threads/hand-over";
import { lockConversation } from "../conversations/lock-conversation";

/** Why a bounce is set aside. */
export const IS_BOUNCE = "It reports that a mail did not arrive.";

/** About as long as a server tries before it gives a mail back. */
const BOUNCES_WITHIN_MS = 5 * DAY_MS;
const REPORTS_AT_ONCE = 50;

/** Marks the mail that came back, and returns it. Null if it is none of ours. */
export async function recordBounce(desk: Desk, tx: Tx, bounce: Bounce): Promise<Mail | null> {
  const { messageIds, recipient, reason } = bounce;
  const now = desk.clock.now();
  const id = messageIds.map(mailIdIn).find((found) => found?.startsWith("mail_"));
  const recent = { sentAt: { gt: later(now, -BOUNCES_WITHIN_MS) } };
  const mail = await tx.mail.findFirst({
    where: id ? { id } : { to: storable(recipient ?? ""), ...recent },
    orderBy: { id: "desc" },
  });
  if (!mail) return null;
  const what = id ? "It came back" : "A mail to this address came back, probably this one";
  await tx.mail.updateMany({
    where: { id: mail.id, givenUpAt: null },
    data: { givenUpAt: now, retryAt: null, lastError: clip(storable(`${what}: ${reason}`), 500) },
  });
  return mail;
}

/** It raises no alert by mail, which could come back in turn. */
async function report(desk: Desk, tx: Tx, { id, customerId, conversationId }: Mail): Promise<void> {
  const now = desk.clock.now();
  if (conversationId) await lockConversation(tx, conversationId);
  const { count } = await tx.mail.updateMany({
    where: { id, reportedAt: null },
    data: { reportedAt: now },
  });
  if (count === 0 || !customerId) return;
  const summary = "Our mail to the customer did not arrive";
  if (!conversationId) {
    const alert = { id: newId("alr"), key: `mail_undelivered:${id}` };
    await tx.alert.createMany({
      data: [
        { ...alert, kind: "mail_undelivered", text: `${summary}.`, href: "/mail", createdAt: now },
      ],
      skipDuplicates: true,
    });
    return;
  }
  // No answer is going to come to a question that never arrived.
  await tx.case.updateMany({
    where: { conversationId, asideUntil: "customer_answers" },
    data: { asideUntil: null, version: { increment: 1 } },
  });
  const last = await tx.case.findFirst({ where: { conversationId }, orderBy: { id: "desc" } });
  await handOver(tx, { conversationId, customerId, caseId: last?.id, summary, openedAt: now });
}

/** Puts each mail that was refused, given up or returned in front of staff, once. */
export async function reportUndelivered(desk: Desk): Promise<void> {
  const mails = await desk.db.mail.findMany({
    where: { givenUpAt: { not: null }, reportedAt: null },
    take: REPORTS_AT_ONCE,
  });
  for (const mail of mails) await desk.db.$transaction((tx) => report(desk, tx, mail));
}
