import { z } from "zod";
import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish } from "@/lib/desk/languages";
import { shopIsConnected, stopEvent } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor, StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import type { Order } from "@/lib/domain/order";
import { isSameState } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { type Saying, saying } from "@/lib/domain/saying";
import { setDeskState } from "@/lib/refunds/revise-order";
import { closeTask } from "@/lib/threads/tasks";
import {
  refundIsApproved,
  refundIsSent,
  requestPromisedRefund,
  withdrawCancellationRefunds,
} from "./cancellation-refund";
import { isWaiting, moveChange, withChange } from "./change-row";
import { hasArrived, stateAfter, stateBefore, stateWanted, whatOvertook } from "./change-states";
import { changeSaid, changeSentence } from "./describe-change";
import { askShop, openTaskId, tellOfChange } from "./pass-on";

/** `task_id` is the task on screen: a change can have one to make it, then one to undo it. */
export const finishChangeInput = z.object({
  change_id: id,
  task_id: id.optional(),
  made: z.boolean(),
});

export interface Waiting {
  change: OrderChange;
  order: Order;
  settings: Settings;
}

export function endTask(
  desk: Desk,
  tx: Tx,
  change: OrderChange,
  actor: Actor,
  outcome: string,
): Promise<boolean> {
  return closeTask(tx, {
    kind: "order_change",
    subjectId: change.id,
    outcome,
    closedById: actor.kind === "staff" ? actor.id : null,
    closedAt: desk.clock.now(),
  });
}

/** Why a waiting change can no longer be recorded as made, if it cannot. */
export async function obstacleTo(
  tx: Tx,
  { change, order }: Waiting,
  now: Date,
): Promise<Saying | null> {
  // The order can still read as cancelled while its restore waits, and be refunded as such.
  if (change.status === "restoring" && (await refundIsSent(tx, change)))
    return saying("change.why.refund_sent");
  return whatOvertook(order, change, now);
}

/** The shop's system now has the order as the customer wanted it. */
export async function recordMade(
  desk: Desk,
  tx: Tx,
  { change, order, settings }: Waiting,
  actor: Actor,
): Promise<OrderChange> {
  const undone = change.status === "restoring";
  if (undone) await withdrawCancellationRefunds(desk, tx, change, actor);
  const after = hasArrived(order, change)
    ? order
    : await setDeskState(desk, tx, order, stateWanted(change));
  await stopEvent(tx, change.eventId);
  const made = await moveChange(desk, tx, change, actor, {
    status: undone ? "restored" : "done",
    eventId: null,
    refundId: undone
      ? change.refundId
      : await requestPromisedRefund(desk, tx, settings, change, after),
  });
  await endTask(desk, tx, change, actor, made.status);
  await tellOfChange(desk, tx, settings, made, [changeSaid(made)]);
  return made;
}

export async function drop(
  desk: Desk,
  tx: Tx,
  { change, settings }: Waiting,
  actor: Actor,
  overtaken: Saying | null,
): Promise<OrderChange> {
  await withdrawCancellationRefunds(desk, tx, change, actor);
  const dropped = await moveChange(desk, tx, change, actor, { status: "dropped" });
  const because = overtaken ? [saying("change.because", { why: overtaken })] : [];
  await tellOfChange(desk, tx, settings, dropped, [changeSaid(dropped), ...because]);
  return dropped;
}

/** It could not be undone, so the change stands, and a cancellation's refund is owed again. */
async function letStand(
  desk: Desk,
  tx: Tx,
  { change, order, settings }: Waiting,
  staff: StaffActor,
): Promise<OrderChange> {
  const after = isSameState(order, stateBefore(change))
    ? await setDeskState(desk, tx, order, stateAfter(change))
    : order;
  const stands =
    isSameState(after, stateAfter(change)) ||
    (change.kind === "cancel" && after.status === "cancelled");
  const owed = { ...change, refundId: null };
  const kept = await moveChange(desk, tx, change, staff, {
    status: stands ? "done" : "dropped",
    restorableUntil: null,
    refundId: stands ? await requestPromisedRefund(desk, tx, settings, owed, after) : null,
  });
  await tellOfChange(desk, tx, settings, kept, [
    saying("change.not_restored", { order: order.id }),
    stands ? changeSaid(kept) : saying("change.shop_changed_it"),
  ]);
  return kept;
}

async function whyNotRecorded(
  tx: Tx,
  { change, order, settings }: Waiting,
  made: boolean,
  overtaken: Saying | null,
): Promise<Refusal | null> {
  if (made)
    return overtaken
      ? refuse(
          "conflict",
          "change_outdated",
          `This cannot be recorded as made: ${inEnglish(overtaken, settings)}. Check order ${order.id} in your shop's system, then choose "It cannot be made".`,
        )
      : null;
  if (change.status === "restoring" || overtaken) return null;
  if (hasArrived(order, change))
    return refuse(
      "conflict",
      "already_made",
      `Your shop's system already has order ${order.id} as ${change.kind === "cancel" ? "cancelled" : "moved"}. Record the change as made.`,
    );
  return (await refundIsApproved(tx, change))
    ? refuse(
        "conflict",
        "refund_approved",
        "The refund for this cancellation is already approved. Undo that first, or cancel the order.",
      )
    : null;
}

/** Staff say whether they made a change, or undid one, in the shop's own system. */
export function finishChange(
  desk: Desk,
  staff: StaffActor,
  { change_id, task_id, made }: z.infer<typeof finishChangeInput>,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: change_id }, async (tx, change, order, settings) => {
    const { time_zone } = settings.shop;
    const taskId = await openTaskId(tx, change);
    if (!isWaiting(change) || !taskId || (task_id && task_id !== taskId)) {
      const now =
        change.status === "restoring"
          ? "The customer has taken this change back, and undoing it is a task of its own."
          : changeSentence(change, time_zone);
      return refuse("conflict", "already_decided", now);
    }
    const waiting = { change, order, settings };
    const overtaken = await obstacleTo(tx, waiting, desk.clock.now());
    const refusal = await whyNotRecorded(tx, waiting, made, overtaken);
    if (refusal) return refusal;
    if (made && change.sendAt && desk.shop && !hasArrived(order, change))
      return refuse(
        "conflict",
        "not_in_shop",
        `${desk.shop.label} does not show order ${order.id} as cancelled. Cancel it there, with no refund, and this task closes by itself.`,
      );
    if (made) {
      // A system that was connected while the task waited has not heard of it.
      if (shopIsConnected(settings) && !change.eventId) await askShop(desk, tx, change);
      return ok(await recordMade(desk, tx, waiting, staff));
    }
    // The change keeps its `eventId`, so that a yes which was already on its way is noticed.
    await stopEvent(tx, change.eventId);
    await endTask(desk, tx, change, staff, "not_made");
    return ok(
      change.status === "restoring"
        ? await letStand(desk, tx, waiting, staff)
        : await drop(desk, tx, waiting, staff, overtaken),
    );
  });
}
