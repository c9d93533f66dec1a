import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor, DESK } from "@/lib/domain/actor";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { openCase } from "@/lib/threads/open-case";
import { applyState, isIn, stateAfter, stateBefore } from "./apply-change";
import { cancellationWorth, requestPromisedRefund } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";
import { changeSentence, utcTime } from "./describe-change";
import { type Wish, whyNot } from "./preview-change";

async function stillHolds(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  change: OrderChange,
  order: Order,
): Promise<boolean> {
  const wish: Wish = change.toStartsAt
    ? { kind: "move", startsAt: change.toStartsAt }
    : { kind: "cancel" };
  if (!isIn(order, stateBefore(change)) || whyNot(order, wish, desk.clock.now())) return false;
  return (
    change.kind === "move" ||
    change.refundMinor ===
      (await cancellationWorth(desk, tx, settings, { ...order, status: "cancelled" }))
  );
}

/**
 * The customer's click on exactly what was previewed. With no system of the shop's connected, it
 * becomes a task for staff.
 */
export function confirmChange(
  desk: Desk,
  customerId: string,
  changeId: string,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, change, order) => {
    if (change.status === "requested" || change.status === "done") return ok(change);
    if (change.status !== "preview")
      return refuse(
        "conflict",
        "preview_ended",
        `${changeSentence(change)} Ask again if you still want it.`,
      );
    const settings = await currentSettings(tx);
    if (!(await stillHolds(desk, tx, settings, change, order))) {
      await moveChange(desk, tx, change, DESK, { status: "dropped" });
      return refuse(
        "conflict",
        "preview_outdated",
        "The order has changed since this preview, so nothing was done. Ask again for a new one.",
      );
    }
    const now = desk.clock.now();
    const connected = shopIsConnected(settings);
    const after = connected
      ? await applyState(desk, tx, settings, change, order, stateAfter(change))
      : order;
    if (!connected) {
      const { orderId, conversationId, runId } = change;
      const summary =
        change.kind === "cancel"
          ? `Cancel order ${orderId}`
          : `Move booking ${orderId} to ${utcTime(change.toStartsAt)}`;
      await openCase(tx, {
        kind: "order_change",
        subjectId: change.id,
        summary,
        customerId,
        orderId,
        conversationId,
        runId,
        openedAt: now,
      });
    }
    return ok(
      await moveChange(desk, tx, change, customerActor(customerId), {
        status: connected ? "done" : "requested",
        refundId: await requestPromisedRefund(desk, tx, settings, change, after),
        confirmedAt: now,
        restorableUntil: later(now, settings.changes.restore_minutes * MINUTE_MS),
      }),
    );
  });
}
