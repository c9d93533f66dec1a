import { audit } from "@/lib/db/audit";
import type { Prisma, Refund, Tx } from "@/lib/db/types";
import { type Columns, updateRow } from "@/lib/db/write-row";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import { formatAmount } from "@/lib/domain/money";
import { canMove, type RefundStatus } from "@/lib/domain/refund-status";
import { refundChanged } from "@/lib/threads/case-news";
import { announceRefund } from "./announce";
import { postToLedger } from "./ledger";

export interface Move {
  to: RefundStatus;
  actor: Actor;
  /** The audit log's verb, where the new status does not say it. */
  verb?: string;
  changes?: Partial<Columns<"Refund">>;
  detail?: Prisma.InputJsonObject;
  /** The customer is not told, unless a mail has told them of this refund. */
  quietly?: boolean;
  /** Pass them if you have them, to save a query. */
  settings?: Settings;
}

/** A refund that goes back to pending keeps nothing of its approval. */
export const NO_DECISION = {
  decidedById: null,
  decidedAt: null,
  decisionNote: null,
  firstApproverId: null,
  lookMs: null,
};

/** A payment by hand is made before it is booked, so the desk may be too late to stop one. */
function isCutUnderStaff({ status, provider }: Refund, { to, actor, changes }: Move): boolean {
  const isCut = to !== "approved" || changes?.amountMinor !== undefined;
  return status === "approved" && provider === "manual" && actor.kind !== "staff" && isCut;
}

/**
 * Every change to a refund's status or amount comes through here. Its version, ledger entry, audit
 * row, cases and notices move together. The caller holds the order's lock: see `lockRefund`.
 */
export async function moveRefund(desk: Desk, tx: Tx, before: Refund, move: Move): Promise<Refund> {
  // Credit that the shop would not issue has settled nothing, so its request is open again.
  const isUnsettled = before.settledAs && !before.settledAt && move.changes?.settledAs === null;
  if (!canMove(before.status, move.to) && !isUnsettled)
    throw new Error(`Refund ${before.id} cannot go from ${before.status} to ${move.to}.`);
  const at = desk.clock.now();
  const asRead = { id: before.id, version: before.version };
  const after = await updateRow(tx, "Refund", asRead, {
    statusDetail: null,
    paidAt: move.to === "paid" ? at : null,
    failedAt: move.to === "failed" ? at : null,
    ...(isCutUnderStaff(before, move) && {
      maybeSentMinor: before.maybeSentMinor ?? before.amountMinor,
    }),
    ...move.changes,
    status: move.to,
    version: before.version + 1,
  });
  await postToLedger(tx, before, after, at);
  await audit(tx, {
    at,
    actor: move.actor,
    action: `refund.${move.verb ?? move.to}`,
    subjectId: after.id,
    detail: {
      order_id: after.orderId,
      amount: formatAmount(after.amountMinor, after.currency),
      currency: after.currency,
      ...move.detail,
    },
  });
  if (before.status === after.status) await refundChanged(tx, after.id);
  else
    await announceRefund(desk, tx, {
      refund: after,
      from: before.status,
      approvedAt: before.decidedAt,
      actor: move.actor,
      settings: move.settings,
      quietly: move.quietly,
    });
  return after;
}
