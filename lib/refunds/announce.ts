import type { CaseKind, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { dropUnsentMail, mailCustomer } from "@/lib/desk/outbox/mail";
import { publishEvent, shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { displayMinor } from "@/lib/domain/money";
import { reasonName } from "@/lib/domain/policy";
import { type RefundStatus, STATUS_FOR_CUSTOMER } from "@/lib/domain/refund-status";
import { closeUnseen } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { closeTask, openTask } from "@/lib/threads/tasks";
import { refundJson } from "./refund-json";

interface StatusChange {
  refund: Refund;
  /** Null for a new refund. */
  from: RefundStatus | null;
  actor: Actor;
  settings?: Settings;
  quietly?: boolean;
  /** The case that a new refund carries on. */
  caseId?: string;
}

function caseKindFor(status: RefundStatus | null, { provider }: Refund): CaseKind | null {
  if (status === "pending") return "refund";
  if (status === "approved" && provider === "manual") return "manual_payout";
  return status === "failed" ? "failed_payout" : null;
}

async function tellStaff(
  tx: Tx,
  { refund, from, actor, caseId }: StatusChange,
  now: Date,
): Promise<void> {
  const { id, customerId, orderId, conversationId, runId, customerWords } = refund;
  const ended = caseKindFor(from, refund);
  const begun = caseKindFor(refund.status, refund);
  if (ended)
    await closeTask(tx, {
      kind: ended,
      subjectId: id,
      outcome: refund.status,
      closedById: actor.kind === "staff" ? actor.id : null,
      closedAt: now,
    });
  if (!begun) return;
  // An undone approval gets its old place in the queue.
  const openedAt = begun === "refund" ? refund.createdAt : now;
  await openTask(tx, {
    kind: begun,
    subjectId: id,
    refundId: id,
    replacesId: refund.replacesId,
    caseId,
    customerId,
    orderId,
    conversationId,
    runId,
    customerWords,
    summary: reasonName(refund),
    openedAt,
  });
  if (from === null && conversationId) await closeUnseen(tx, refund, now);
}

/** One sentence from the row, for a chat or a mail. */
export function refundSentence(refund: Refund): string {
  const state = refund.status === "approved" ? "is approved" : STATUS_FOR_CUSTOMER[refund.status];
  const demo =
    refund.provider === "demo" && refund.status === "paid"
      ? " This is a demo payment: no money moved."
      : "";
  const why =
    refund.status === "rejected" && refund.decisionNote
      ? ` The reason given: ${refund.decisionNote}`
      : "";
  return `Your refund of ${displayMinor(refund.amountMinor, refund.currency)} for order ${refund.orderId} ${state}.${demo}${why}`;
}

async function tellCustomer(
  desk: Desk,
  tx: Tx,
  { refund, from }: StatusChange,
  settings: Settings,
): Promise<void> {
  const { status, conversationId } = refund;
  const now = desk.clock.now();
  const takenBack = from === "paid";
  const text = `${takenBack ? "A correction: the payment provider has not completed a refund that we reported as paid. " : ""}${refundSentence(refund)}`;
  if (
    conversationId &&
    (takenBack || ["paid", "failed", "rejected", "withdrawn"].includes(status))
  ) {
    await postMessage(tx, { conversationId, author: "desk", text, createdAt: now });
  }
  if (!desk.mail) return;
  const keyPrefix = `refund:${refund.id}:`;
  if (from === "approved" && (status === "pending" || status === "withdrawn"))
    await dropUnsentMail(tx, keyPrefix);
  // One mail for the decision, held while it can be undone; a second only to correct the first.
  const makesGood = status === "paid" && refund.replacesId !== null && refund.provider === "manual";
  if (takenBack || makesGood || ["approved", "rejected", "failed", "withdrawn"].includes(status)) {
    await mailCustomer(desk, tx, refund.customerId, {
      key: `${keyPrefix}${refund.version}`,
      subject: `${settings.shop.name}: your refund for order ${refund.orderId}`,
      text: `${text}\n\nSee where it stands at ${desk.config.PUBLIC_URL}/chat${conversationId ? `?c=${conversationId}` : ""}`,
      sendAt:
        status === "approved" ? later(now, settings.approval.undo_seconds * SECOND_MS) : undefined,
    });
  }
}

/**
 * Tells staff, the customer and the shop's systems of a new status, in the transaction that set it.
 */
export async function announceRefund(desk: Desk, tx: Tx, change: StatusChange): Promise<void> {
  const { refund } = change;
  const settings = change.settings ?? (await currentSettings(tx));
  await tellStaff(tx, change, desk.clock.now());
  if (!change.quietly) await tellCustomer(desk, tx, change, settings);
  if (shopIsConnected(settings)) {
    const customer = await tx.customer.findUniqueOrThrow({ where: { id: refund.customerId } });
    await publishEvent(desk, tx, {
      type: `refund.${refund.status}`,
      data: refundJson({ ...refund, customer }),
    });
  }
}
