import { createHmac, timingSafeEqual } from "node:crypto";
import type { Mail, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { OutgoingMail } from "@/lib/providers/mail/mail";

const MAX_REFERENCES = 20;

/** `<mail.thread.secret@host>`, where the thread is a conversation, or else a customer. */
const OUR_ID = /^<(\w+)(?:\.(\w+)\.([0-9a-f]{24}))?@/;

type Threaded = Pick<Mail, "id" | "customerId" | "conversationId">;

/** Derived, so that it outlives the mail's row. It only ever goes to the address on record. */
function secretOf({ secret }: Desk, threadId: string): string {
  return createHmac("sha256", secret).update(`mail thread ${threadId}`).digest("hex").slice(0, 24);
}

function messageIdOf(desk: Desk, { id, customerId, conversationId }: Threaded): string {
  const threadId = conversationId ?? customerId;
  const thread = threadId ? `.${threadId}.${secretOf(desk, threadId)}` : "";
  return `<${id}${thread}@${new URL(desk.config.PUBLIC_URL).hostname}>`;
}

/** The conversation or customer whose secret this Message-ID carries. */
export function threadProvedBy(desk: Desk, messageId: string): string | null {
  const [, , threadId, secret] = OUR_ID.exec(messageId) ?? [];
  if (!threadId || !secret) return null;
  return timingSafeEqual(Buffer.from(secret), Buffer.from(secretOf(desk, threadId)))
    ? threadId
    : null;
}

/** The row in the outbox that a Message-ID would be of. */
export function mailIdIn(messageId: string): string | undefined {
  return OUR_ID.exec(messageId)?.[1];
}

export function threadHeaders(
  desk: Desk,
  mail: Threaded & Pick<Mail, "parents">,
): Pick<OutgoingMail, "messageId" | "inReplyTo" | "references"> {
  const { parents, conversationId } = mail;
  const references = parents.toSpliced(1, parents.length - MAX_REFERENCES);
  // Some services replace a Message-ID. References survive, so one of them has the secret too.
  if (conversationId && !references.some((id) => threadProvedBy(desk, id) === conversationId))
    references.unshift(messageIdOf(desk, { ...mail, id: "thread" }));
  return { messageId: messageIdOf(desk, mail), inReplyTo: parents.at(-1), references };
}

/**
 * Where a conversation's next mail stands: under the customer's mail that it answers, or their
 * latest, or else our own last. Mail programs also need the subject to stay.
 */
export async function placeInThread(
  desk: Desk,
  tx: Tx,
  conversationId: string,
  answersSeq?: number,
): Promise<{ parents: string[]; subject?: string }> {
  const theirs = await tx.receivedMail.findFirst({
    where: { conversationId, messageSeq: { lte: answersSeq } },
    select: { parents: true, messageId: true, subject: true },
    orderBy: { messageSeq: "desc" },
  });
  if (theirs) {
    const { parents, messageId, subject } = theirs;
    const topic = subject.replace(/^((re|aw|réf|rép) ?: ?)+/i, "");
    return {
      parents: messageId ? [...parents, messageId] : parents,
      subject: topic ? `Re: ${topic}` : undefined,
    };
  }
  const ours = await tx.mail.findFirst({
    where: { conversationId, sentAt: { not: null } },
    orderBy: { id: "desc" },
  });
  return { parents: ours ? [...ours.parents, messageIdOf(desk, ours)] : [] };
}
