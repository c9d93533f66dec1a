import type { CaseKind, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { publishEvent, shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { reasonName } from "@/lib/domain/policy";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { closeUnseen } from "@/lib/threads/hand-over";
import { closeTask, openTask } from "@/lib/threads/tasks";
import { readRefundJson } from "./refund-json";
import { waitForGoods } from "./returns/start-return";
import { type News, tellCustomer } from "./tell-customer";

interface StatusChange extends Omit<News, "settings"> {
  settings?: Settings;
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
      outcome: refund.lapsed ? "lapsed" : (refund.settledAs?.replace("_", " ") ?? refund.status),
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

/**
 * Tells staff, the customer and the shop's systems of a new status, in the transaction that set it.
 */
export async function announceRefund(desk: Desk, tx: Tx, change: StatusChange): Promise<void> {
  const { refund } = change;
  const settings = change.settings ?? (await currentSettings(tx));
  await tellStaff(tx, change, desk.clock.now());
  // Not after an undo: whoever made it is still looking at the case.
  if (change.from === null || refund.status !== "pending")
    await waitForGoods(tx, refund, desk.clock.now());
  await tellCustomer(desk, tx, { ...change, settings });
  if (shopIsConnected(settings)) {
    await publishEvent(desk, tx, {
      type: `refund.${refund.status}`,
      data: await readRefundJson(tx, refund),
    });
  }
}
