import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { shopIsConnected } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor, DESK } from "@/lib/domain/actor";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { cancellationWorth, requestPromisedRefund } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";
import { isIn, stateBefore } from "./change-states";
import { changeSentence } from "./describe-change";
import { askShop, askStaff } from "./pass-on";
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
  if (
    !isIn(order, stateBefore(change)) ||
    whyNot(order, wish, desk.clock.now(), settings.shop.time_zone)
  )
    return false;
  return (
    change.kind === "move" ||
    change.refundMinor ===
      (await cancellationWorth(desk, tx, settings, { ...order, status: "cancelled" }))
  );
}

/**
 * The customer's click on exactly what was previewed. It then waits for the shop's system or, with
 * none connected, for staff.
 */
export function confirmChange(
  desk: Desk,
  customerId: string,
  changeId: string,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, change, order, settings) => {
    if (change.status === "requested" || change.status === "done") return ok(change);
    if (change.status !== "preview")
      return refuse(
        "conflict",
        "preview_ended",
        `${changeSentence(change, settings.shop.time_zone)} Ask again if you still want it.`,
      );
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
    if (!connected) await askStaff(desk, tx, settings, change);
    return ok(
      await moveChange(desk, tx, change, customerActor(customerId), {
        status: "requested",
        eventId: connected ? await askShop(desk, tx, change) : null,
        // Staff see the task beside the refund. The shop's system has to answer first.
        refundId: connected ? null : await requestPromisedRefund(desk, tx, settings, change, order),
        confirmedAt: now,
        restorableUntil: later(now, settings.changes.restore_minutes * MINUTE_MS),
      }),
    );
  });
}
