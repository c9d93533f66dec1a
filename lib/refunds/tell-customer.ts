import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { LIVE_STATUSES, type RefundStatus, stateSaid } from "@/lib/domain/refund-status";
import { amountSaid, type Saying, saying } from "@/lib/domain/saying";
import { tell } from "@/lib/threads/tell";
import { sumSaid } from "./returns/deductions";
import { endingSaid } from "./returns/endings";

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

/** Where a refund stands, from its row, for a chat or a mail. */
export function refundSaid(refund: Refund): Saying[] {
  const ending = endingSaid(refund);
  if (ending.length > 0) return ending;
  const { status, orderId: order, decisionNote } = refund;
  const amount = amountSaid(refund.amountMinor, refund.currency);
  const state = status === "approved" ? saying("refund.state.just_approved") : stateSaid(status);
  const says = [saying("refund.stands", { amount, order, state })];
  if (LIVE_STATUSES.includes(status)) says.push(...sumSaid(refund));
  if (refund.viaLink && LIVE_STATUSES.includes(status)) says.push(saying("refund.to_payer"));
  if (refund.provider === "demo" && status === "paid") says.push(saying("refund.demo"));
  if (status === "rejected" && decisionNote)
    says.push(saying("refund.reason_given", { reason: decisionNote }));
  return says;
}

function mailKey(refundId: string, version: number): string {
  return `refund:${refundId}:${version}`;
}

function endOfUndo(approvedAt: Date, { approval }: Settings): Date {
  return later(approvedAt, approval.undo_seconds * SECOND_MS);
}

/** An approval's mail waits for as long as the approval can be undone. */
function send(
  desk: Desk,
  tx: Tx,
  { refund, settings }: Pick<News, "refund" | "settings">,
  { inChat, byMail }: { inChat: Saying[] | false; byMail: Saying[] | false },
): Promise<void> {
  const { status, customerId, conversationId, decidedAt } = refund;
  const link = `${desk.config.PUBLIC_URL}/chat${conversationId ? `?c=${conversationId}` : ""}`;
  const mail = byMail && {
    key: mailKey(refund.id, refund.version) + (status === "pending" ? RETRACTION : ""),
    subject: saying("mail.refund_subject", { order: refund.orderId }),
    says: [...byMail, saying("mail.see_status", { link })],
    sendAt: status === "approved" && decidedAt ? endOfUndo(decidedAt, settings) : undefined,
  };
  return tell(desk, tx, settings, {
    customerId,
    conversationId,
    says: inChat || [],
    mail: mail || undefined,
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
  const says = [saying("refund.no_longer_approved"), ...refundSaid(refund)];
  await send(desk, tx, news, {
    inChat: (told === "approved" || isLate || actor.kind !== "staff") && says,
    byMail: (told === "approved" || told === "unknown") && says,
  });
}

/** For an approved refund that the desk has cut, and that is still approved. */
export async function tellLowered(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  fromMinor: bigint,
): Promise<void> {
  const inChat = [
    saying("refund.lowered", {
      order: refund.orderId,
      from: amountSaid(fromMinor, refund.currency),
      to: amountSaid(refund.amountMinor, refund.currency),
    }),
  ];
  const isFirstWord = ["nothing", "waiting"].includes(await recallMail(tx, refund));
  const settings = await currentSettings(tx);
  const byMail = isFirstWord ? refundSaid(refund) : inChat;
  await send(desk, tx, { refund, settings }, { inChat, byMail });
}

/**
 * One mail for the decision, and another only when it has become untrue or staff have paid by
 * hand, which can be days later. The chat's card shows an approval by itself.
 */
export async function tellCustomer(desk: Desk, tx: Tx, news: News): Promise<void> {
  const { refund, from } = news;
  const { status } = refund;
  // A settlement and a lapse are told in words of their own.
  if (from === null || refund.settledAs || refund.lapsed) return;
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
  const says = [...(takenBack ? [saying("refund.taken_back")] : []), ...refundSaid(refund)];
  await send(desk, tx, news, { inChat: isSaid && says, byMail: isMailed && says });
}
