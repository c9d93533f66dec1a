import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { isRefusedChange, shopIsConnected, stopEvent } from "@/lib/desk/outbox/webhooks";
import { customerActor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { isSameState } from "@/lib/domain/order";
import { ok, type Result } from "@/lib/domain/result";
import { refuseSaying, type Saying, saying, timeSaid } from "@/lib/domain/saying";
import { setDeskState } from "@/lib/refunds/revise-order";
import { closeTask } from "@/lib/threads/tasks";
import { refundIsApproved, withdrawCancellationRefunds } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";
import { stateBefore, whatOvertook } from "./change-states";
import { changeRefused, changeSaid } from "./describe-change";
import { askShop, askStaff, tellOfChange } from "./pass-on";

async function whyTooLate(
  tx: Tx,
  change: OrderChange,
  order: Order,
  now: Date,
): Promise<Saying | null> {
  const { restorableUntil, fromStartsAt } = change;
  const isWithShop = change.sendAt && (change.sentAt || order.status === "cancelled");
  if (!restorableUntil || now > restorableUntil || isWithShop) return saying("change.why.too_late");
  if (fromStartsAt && fromStartsAt <= now)
    return saying("change.why.old_time_passed", { time: timeSaid(fromStartsAt) });
  const overtaken = whatOvertook(order, { ...change, status: "restoring" }, now);
  if (overtaken) return overtaken;
  if (await refundIsApproved(tx, change)) return saying("change.why.refund_approved");
  const next = await tx.orderChange.findFirst({
    where: {
      orderId: order.id,
      id: { not: change.id },
      status: { in: ["requested", "restoring"] },
    },
  });
  return next ? saying("change.why.another_waits") : null;
}

/** Whether `restoreChange` would take it back now. */
export async function canRestore(
  tx: Tx,
  change: OrderChange,
  order: Order,
  now: Date,
): Promise<boolean> {
  const isMade = change.status === "requested" || change.status === "done";
  return isMade && !(await whyTooLate(tx, change, order, now));
}

/**
 * Whether the shop's system has the change, once its event is stopped. An attempt that failed or is
 * still under way may have made it.
 */
async function callOff(
  tx: Tx,
  change: OrderChange,
  order: Order,
): Promise<"made" | "not_made" | "unsure"> {
  const event = await stopEvent(tx, change.eventId);
  if (change.status === "done" || event?.deliveredAt) return "made";
  if (!isSameState(order, stateBefore(change))) return "made";
  if (!event || isRefusedChange(event.type, event.lastStatus)) return "not_made";
  if (event.attempts > 0) return "unsure";
  await tx.webhookDelivery.delete({ where: { id: event.id } });
  return "not_made";
}

/**
 * Takes a confirmed change back, within the stated time and until its refund is approved. One that
 * the shop may have made is restored only when the shop's system, or staff, say so.
 */
export function restoreChange(
  desk: Desk,
  customerId: string,
  changeId: string,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, change, order, settings) => {
    const now = desk.clock.now();
    const actor = customerActor(customerId);
    const { time_zone } = settings.shop;
    if (change.status === "restored" || change.status === "restoring") return ok(change);
    if (change.status === "preview" || change.status === "dropped")
      return refuseSaying("conflict", "nothing_to_restore", saying("change.never_made"));
    const why = await whyTooLate(tx, change, order, now);
    if (why)
      return changeRefused("cannot_restore", [saying("change.cannot_restore", { why })], time_zone);

    await withdrawCancellationRefunds(desk, tx, change, actor);
    await closeTask(tx, {
      kind: "order_change",
      subjectId: change.id,
      outcome: "taken_back",
      closedById: null,
      closedAt: now,
    });
    const atShop = await callOff(tx, change, order);
    // An event could overtake the one that it undoes, so an unsure change goes to staff.
    const byEvent = atShop === "made" && shopIsConnected(settings);
    const taken = await moveChange(desk, tx, change, actor, {
      status: atShop === "not_made" ? "restored" : "restoring",
      eventId: byEvent ? await askShop(desk, tx, { ...change, status: "restoring" }) : null,
    });
    if (byEvent) return ok(taken);
    if (taken.status === "restoring") {
      const doubt = atShop === "unsure" ? "your shop's system may have made the change" : undefined;
      await askStaff(desk, tx, settings, taken, doubt);
      // The desk's own record goes at once, so nothing is due on it. The shop's word stays.
      if (order.shopState && !isSameState(order, stateBefore(change)))
        await setDeskState(desk, tx, order, stateBefore(change));
    }
    await tellOfChange(desk, tx, settings, taken, [changeSaid(taken)]);
    return ok(taken);
  });
}
