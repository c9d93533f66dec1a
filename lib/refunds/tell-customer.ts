import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { displayMinor } from "@/lib/domain/money";
import { LIVE_STATUSES, type RefundStatus, STATUS_FOR_CUSTOMER } from "@/lib/domain/refund-status";
import { postMessage } from "@/lib/threads/post-message";

export interface News {
  refund: Refund;
  /** Null for a new refund. */
  from: RefundStatus | null;
  /** When the approval that it had until now was given. */
  approvedAt?: Date | null;
  actor: Actor;
  settings: Settings;
  /** Say nothing, unless a mail has told the customer of this refund. */
  quietly?: boolean;
}

/** `unknown`: no mail is on record, as none was set up or old ones have been cleared away. */
type Told = "unknown" | "nothing" | "approved" | "waiting";

/** Ends the key of a mail that takes an approval back. */
const RETRACTION = ":retraction";

/** One sentence from the row, for a chat or a mail. */
export function refundSentence(refund: Refund): string {
  const state = refund.status === "approved" ? "is approved" : STATUS_FOR_CUSTOMER[refund.status];
  const demo =
    refund.provider === "demo" && refund.status === "paid"
      ? " This is a demo payment: no money moved."
      : "";
  const whither =
    refund.viaLink && LIVE_STATUSES.includes(refund.status)
      ? " Refunds go back to the payment that the order was made with."
      : "";
  const why =
    refund.status === "rejected" && refund.decisionNote
      ? ` The reason given: ${refund.decisionNote}`
      : "";
  return `Your refund of ${displayMinor(refund.amountMinor, refund.currency)} for order ${refund.orderId} ${state}.${whither}${demo}${why}`;
}

function mailKey(refundId: string, version: number): string {
  return `refund:${refundId}:${version}`;
}

function endOfUndo(approvedAt: Date, { approval }: Settings): Date {
  return later(approvedAt, approval.undo_seconds * SECOND_MS);
}

async function say(desk: Desk, tx: Tx, { conversationId }: Refund, text: string): Promise<void> {
  if (conversationId)
    await postMessage(tx, { conversationId, author: "desk", text, createdAt: desk.clock.now() });
}

/** An approval's mail waits for as long as the approval can be undone. */
async function mail(
  desk: Desk,
  tx: Tx,
  { refund, settings }: Pick<News, "refund" | "settings">,
  text: string,
): Promise<void> {
  const { status, conversationId, decidedAt } = refund;
  const link = `${desk.config.PUBLIC_URL}/chat${conversationId ? `?c=${conversationId}` : ""}`;
  await mailCustomer(desk, tx, refund.customerId, {
    key: mailKey(refund.id, refund.version) + (status === "pending" ? RETRACTION : ""),
    subject: `${settings.shop.name}: your refund for order ${refund.orderId}`,
    text: `${text}\n\nSee where it stands at ${link}`,
    sendAt: status === "approved" && decidedAt ? endOfUndo(decidedAt, settings) : undefined,
  });
}

/**
 * Drops the mails about this refund that have not gone, which would now be untrue, and says what
 * the last one to go told the customer. One that has been tried may have arrived.
 */
async function recallMail(tx: Tx, refund: Refund): Promise<Told> {
  // Every key that it can have, as a search by prefix would read the whole table.
  const keys = Array.from({ length: refund.version }, (_none, at) => mailKey(refund.id, at + 1));
  const where = { key: { in: keys.flatMap((key) => [key, key + RETRACTION]) } };
  const mails = await tx.mail.findMany({
    where,
    select: { key: true, sentAt: true, attempts: true },
    orderBy: { id: "desc" },
  });
  if (mails.some(({ sentAt }) => !sentAt))
    await tx.mail.deleteMany({ where: { ...where, sentAt: null } });
  const last = mails.find(({ sentAt, attempts }) => sentAt || attempts > 0);
  if (!last) return mails.length > 0 ? "nothing" : "unknown";
  return last.key.endsWith(RETRACTION) && last.sentAt ? "waiting" : "approved";
}

/** A slip that staff take back in time is not news. */
async function tellReopened(desk: Desk, tx: Tx, news: News): Promise<void> {
  const { refund, approvedAt, actor, settings } = news;
  const told = await recallMail(tx, refund);
  const isLate = !approvedAt || desk.clock.now() > endOfUndo(approvedAt, settings);
  const text = `A correction: this is no longer approved. ${refundSentence(refund)}`;
  if (told === "approved" || isLate || actor.kind !== "staff") await say(desk, tx, refund, text);
  if (told === "approved" || told === "unknown") await mail(desk, tx, news, text);
}

/** For an approved refund that the desk has cut, and that is still approved. */
export async function tellLowered(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  fromMinor: bigint,
): Promise<void> {
  const show = (minor: bigint): string => displayMinor(minor, refund.currency);
  const text =
    `Your refund for order ${refund.orderId} has been lowered from ${show(fromMinor)} to ` +
    `${show(refund.amountMinor)}, because the order has changed. It is still approved.`;
  await say(desk, tx, refund, text);
  const isFirstWord = ["nothing", "waiting"].includes(await recallMail(tx, refund));
  const settings = await currentSettings(tx);
  await mail(desk, tx, { refund, settings }, isFirstWord ? refundSentence(refund) : text);
}

/**
 * One mail for the decision, and another only when it has become untrue or staff have paid by
 * hand, which can be days later. The chat's card shows an approval by itself.
 */
export async function tellCustomer(desk: Desk, tx: Tx, news: News): Promise<void> {
  const { refund, from } = news;
  const { status } = refund;
  if (from === null) return;
  if (status === "pending") return tellReopened(desk, tx, news);
  const takenBack = from === "paid";
  const isSaid = takenBack || ["paid", "failed", "rejected", "withdrawn"].includes(status);
  const isMailed =
    status === "paid" ? refund.provider === "manual" : isSaid || status === "approved";
  const told =
    isMailed && desk.mail && (from === "pending" || from === "approved")
      ? await recallMail(tx, refund)
      : "nothing";
  if (news.quietly && (told === "nothing" || told === "unknown")) return;
  const correction = takenBack
    ? "A correction: the payment provider has not completed a refund that we reported as paid. "
    : "";
  const text = correction + refundSentence(refund);
  if (isSaid) await say(desk, tx, refund, text);
  if (isMailed) await mail(desk, tx, news, text);
}
