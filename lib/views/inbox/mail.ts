import type { ReceivedMail, Tx } from "@/lib/db/types";

export const MAX_LISTED = 100;

export interface Undelivered {
  id: string;
  to: string;
  subject: string;
  why: string;
  at: string;
  conversationId: string | null;
}

/** Newest first. */
export async function undeliveredMail(tx: Tx, customerId?: string): Promise<Undelivered[]> {
  const mails = await tx.mail.findMany({
    where: { givenUpAt: { not: null }, customerId },
    omit: { text: true },
    orderBy: { givenUpAt: "desc" },
    take: MAX_LISTED,
  });
  return mails.map(({ id, to, subject, lastError, createdAt, conversationId }) => ({
    ...{ id, to, subject, conversationId },
    why: lastError ?? "No reason was given.",
    at: createdAt.toISOString(),
  }));
}

export type SetAside = Pick<ReceivedMail, "id" | "from" | "subject" | "setAside" | "createdAt">;

export function mailSetAside(tx: Tx, beforeId?: string): Promise<SetAside[]> {
  return tx.receivedMail.findMany({
    where: { conversationId: null, id: { lt: beforeId } },
    select: { id: true, from: true, subject: true, setAside: true, createdAt: true },
    orderBy: { id: "desc" },
    take: MAX_LISTED,
  });
}

/** Whether there is anything for the page of mail to show. */
export async function hasMailToShow(tx: Tx): Promise<boolean> {
  const select = { id: true } as const;
  const found =
    (await tx.receivedMail.findFirst({ select })) ??
    (await tx.mail.findFirst({ where: { givenUpAt: { not: null } }, select }));
  return found !== null;
}

/** Without its ids, which hold the thread's secret. */
export function receivedMail(tx: Tx, id: string): Promise<Omit<ReceivedMail, "parents"> | null> {
  return tx.receivedMail.findUnique({ where: { id }, omit: { parents: true } });
}

/** Why it went straight to staff, and which files were not kept: one to a line. */
export function notesOn({
  problem,
  filesLeftOut,
}: Pick<ReceivedMail, "problem" | "filesLeftOut">): string {
  return [problem ?? [], filesLeftOut.map((file) => `Not kept: ${file}`)].flat().join("\n");
}

/** How a customer's message came, if by mail. */
export interface MailedLine {
  id: string;
  verified: boolean;
  notes: string;
}

/** By the message's number. */
export async function mailedLines(
  tx: Tx,
  seqs: number[],
  conversationId: string,
): Promise<Map<number | null, MailedLine>> {
  if (seqs.length === 0) return new Map();
  const mails = await tx.receivedMail.findMany({
    where: { conversationId, messageSeq: { in: seqs } },
    omit: { text: true },
  });
  return new Map(
    mails.map((mail) => [
      mail.messageSeq,
      { id: mail.id, verified: mail.verified, notes: notesOn(mail) },
    ]),
  );
}
