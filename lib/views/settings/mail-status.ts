import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";

export interface StuckMail {
  createdAt: Date;
  lastError: string | null;
}

/** A mail that the server has refused, or missed, and that is still being tried. */
export function stuckMail(tx: Tx): Promise<StuckMail | null> {
  return tx.mail.findFirst({
    where: { retryAt: { not: null }, lastError: { not: null } },
    orderBy: { retryAt: "desc" },
    select: { createdAt: true, lastError: true },
  });
}

/** Null when the desk has no mailbox. */
export async function mailboxState({
  db,
  mailbox,
}: Desk): Promise<{ isRead: boolean; summary: string } | null> {
  if (!mailbox) return null;
  const { name } = mailbox;
  const row = await db.mailbox.findUnique({ where: { id: name }, select: { lastError: true } });
  if (!row) return { isRead: false, summary: `The mailbox ${name} has not been opened yet.` };
  return row.lastError
    ? { isRead: false, summary: `The mailbox cannot be read (${row.lastError}). Check IMAP_URL.` }
    : { isRead: true, summary: `The desk reads ${name}.` };
}
