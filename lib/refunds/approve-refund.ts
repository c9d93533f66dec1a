import type { z } from "zod";
import { staffActor } from "@/lib/access/staff-actor";
import type { Prisma, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, type Role, type StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { decimal } from "@/lib/domain/input/fields";
import { deductionsInput, someItems } from "@/lib/domain/input/returns";
import { displayMinor, limitFor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { decisionInput, decisionNote, lockPending } from "./decision";
import { moveRefund } from "./move-refund";
import { priceRefund } from "./returns/price";
import { storeSplit } from "./returns/split-refund";
import { reviseOrder } from "./revise-order";

export const approvalInput = decisionInput.extend({
  amount: decimal.nullish(),
  note: decisionNote,
  items: someItems.nullish().describe("Only these. The rest stays open, as a refund of its own."),
  deductions: deductionsInput
    .nullish()
    .describe("In place of the rule's. An empty list waives them."),
});

export type Approval = z.infer<typeof approvalInput>;

/**
 * What staff have already let through on the order. Limits count it, so splitting a refund evades
 * nothing.
 */
export async function approvedBefore(tx: Tx, order: Order, refund: Refund): Promise<bigint> {
  const [{ minor }] = await tx.$queryRaw<[{ minor: bigint | null }]>`
    SELECT sum("amountMinor")::bigint AS minor FROM "Refund"
    WHERE "orderId" = ${order.id} AND id <> ${refund.id} AND (
      status IN ('approved', 'paying', 'unknown', 'paid')
      OR (status = 'pending' AND "firstApproverId" IS NOT NULL)
      OR "settledAs" = 'store_credit')`;
  return minor ?? 0n;
}

export function overRoleLimit(
  staff: StaffActor,
  settings: Settings,
  totalMinor: bigint,
  currency: string,
): Refusal | null {
  const limit = limitFor(settings.approval.support_limit, currency);
  if (hasRole(staff, "manager") || (limit !== null && totalMinor <= limit)) return null;
  const why =
    limit === null
      ? `support has no approval limit in ${currency}`
      : `support may approve ${displayMinor(limit, currency)} on an order, and this would make ${displayMinor(totalMinor, currency)}`;
  return refuse("forbidden", "needs_manager", `This needs a manager: ${why}.`);
}

/** Why the first of two approvals no longer counts. Enabling its giver again does not revive it. */
export async function whyFirstLapsed(
  tx: Tx,
  settings: Settings,
  order: Order,
  refund: Refund,
): Promise<string | null> {
  if (!refund.firstApproverId) return null;
  const first = await tx.staff.findUniqueOrThrow({ where: { id: refund.firstApproverId } });
  const given = await tx.auditEntry.findFirst({
    where: { subjectId: refund.id, action: "refund.first_approval" },
    orderBy: { seq: "desc" },
  });
  const since = await tx.auditEntry.findMany({
    where: { subjectId: first.id, action: "staff.changed", seq: { gt: given?.seq ?? 0 } },
  });
  const changes = since.map(({ detail }) => detail as { disabled: boolean; role_before: Role });
  if (first.disabled || changes.some(({ disabled }) => disabled))
    return `${first.name} was disabled`;
  // What others have approved since is no reason to doubt someone whose role is as it was.
  const wasManager = changes.some(({ role_before }) => role_before !== "support");
  const othersMinor = wasManager ? await approvedBefore(tx, order, refund) : 0n;
  const totalMinor = refund.amountMinor + othersMinor;
  return overRoleLimit(staffActor(first), settings, totalMinor, refund.currency)
    ? `${first.name} may no longer approve this much`
    : null;
}

export function needsTwoApprovers(
  settings: Settings,
  totalMinor: bigint,
  currency: string,
): boolean {
  const threshold = limitFor(settings.approval.second_approver_above, currency);
  return threshold !== null && totalMinor > threshold;
}

/**
 * `approveRefund`, inside a transaction that the caller holds. `detail` is added to the audit row.
 */
export async function approveWithin(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  approval: Approval,
  detail: Prisma.InputJsonObject = {},
): Promise<Result<Refund>> {
  const locked = await lockPending(tx, approval);
  if (!locked.ok) return locked;
  const { refund: whole, order } = locked.value;
  const priced = await priceRefund(tx, order, whole, approval);
  if (!priced.ok) return priced;
  const { split, added } = priced.value;
  const settings = await currentSettings(tx);
  const totalMinor = priced.value.changes.amountMinor + (await approvedBefore(tx, order, whole));
  const overLimit = overRoleLimit(staff, settings, totalMinor, whole.currency);
  if (overLimit) return overLimit;
  const needsTwo = needsTwoApprovers(settings, totalMinor, whole.currency);
  if (needsTwo && whole.firstApproverId === staff.id)
    return refuse(
      "forbidden",
      "needs_second_approver",
      "You gave the first approval. The second must come from someone else.",
    );

  const [refund] = await storeSplit(desk, tx, split, { order, actor: staff, settings });
  const note = approval.note || null;
  const changes = {
    ...priced.value.changes,
    decisionNote: note ?? refund.decisionNote,
    lookMs: approval.look_ms,
  };
  const deducted = added.length > 0 && { deducted: added.map(({ amount }) => amount) };
  const move = {
    actor: staff,
    settings,
    detail: { ...detail, ...deducted, ...(note && { note }) },
  };
  if (needsTwo && (!refund.firstApproverId || (await whyFirstLapsed(tx, settings, order, refund))))
    return ok(
      await moveRefund(desk, tx, refund, {
        ...move,
        to: "pending",
        verb: "first_approval",
        changes: { ...changes, firstApproverId: staff.id },
      }),
    );
  const now = desk.clock.now();
  const approved = await moveRefund(desk, tx, refund, {
    ...move,
    to: "approved",
    changes: { ...changes, decidedById: staff.id, decidedAt: now },
  });
  if (approved.provider !== "manual")
    await desk.queue.enqueue(
      tx,
      "payout",
      approved.id,
      later(now, settings.approval.undo_seconds * SECOND_MS),
    );
  if (approved.provider !== "manual" || order.refundedElsewhereMinor === 0n) return ok(approved);
  // What the shop refunded while this waited may be this very refund.
  await reviseOrder(desk, tx, order);
  return ok(await tx.refund.findUniqueOrThrow({ where: { id: approved.id } }));
}

/** The decision, its audit row and the payout's job commit together. */
export function approveRefund(
  desk: Desk,
  staff: StaffActor,
  approval: Approval,
): Promise<Result<Refund>> {
  return desk.db.$transaction((tx) => approveWithin(desk, tx, staff, approval));
}
