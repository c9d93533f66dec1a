import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { shopIsConnected } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor, DESK } from "@/lib/domain/actor";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { isSameState } from "@/lib/domain/order";
import { ok, type Result } from "@/lib/domain/result";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { cancellationWorth, requestPromisedRefund } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";
import { stateBefore } from "./change-states";
import { changeRefused, changeSaid } from "./describe-change";
import { askShop, askStaff } from "./pass-on";
import { type WantedChange, whyNot } from "./preview-change";

async function stillHolds(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  change: OrderChange,
  order: Order,
): Promise<boolean> {
  const wish: WantedChange = change.toStartsAt
    ? { kind: "move", startsAt: change.toStartsAt }
    : { kind: "cancel" };
  if (
    !isSameState(order, stateBefore(change)) ||
    whyNot(order, wish, desk.clock.now(), settings.shop.time_zone)
  )
    return false;
  return (
    change.kind === "move" ||
    change.refundMinor ===
      (await cancellationWorth(desk, tx, settings, { ...order, status: "cancelled" }))
  );
}

/** A preview can show in several conversations. What follows goes where it was confirmed. */
async function followCustomer(
  tx: Tx,
  change: OrderChange,
  conversationId: string | null | undefined,
): Promise<OrderChange> {
  if (!conversationId || conversationId === change.conversationId) return change;
  const { id, customerId } = change;
  const isShown = await tx.message.count({
    where: { conversationId, orderChangeId: id, conversation: { customerId } },
  });
  return isShown ? tx.orderChange.update({ where: { id }, data: { conversationId } }) : change;
}

/**
 * The customer's click on exactly what was previewed. It then waits for the shop's system or, with
 * none connected, for staff.
 */
export function confirmChange(
  desk: Desk,
  customerId: string,
  changeId: string,
  conversationId?: string | null,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, shown, order, settings) => {
    if (shown.status === "requested" || shown.status === "done") return ok(shown);
    if (shown.status !== "preview") {
      const says = [changeSaid(shown), saying("change.ask_again")];
      return changeRefused("preview_ended", says, settings.shop.time_zone);
    }
    if (!(await stillHolds(desk, tx, settings, shown, order))) {
      await moveChange(desk, tx, shown, DESK, { status: "dropped" });
      return refuseSaying("conflict", "preview_outdated", saying("change.outdated"));
    }
    const change = await followCustomer(tx, shown, conversationId);
    const now = desk.clock.now();
    const restorableUntil = later(now, settings.changes.restore_minutes * MINUTE_MS);
    const requested = { status: "requested", confirmedAt: now, restorableUntil } as const;
    const actor = customerActor(customerId);
    // A connected shop cannot undo a cancellation, so it is asked only once the time for that is over.
    if (change.kind === "cancel" && desk.shop && order.shopReference)
      return ok(
        await moveChange(desk, tx, change, actor, { ...requested, sendAt: restorableUntil }),
      );
    const connected = shopIsConnected(settings);
    if (!connected) await askStaff(desk, tx, settings, change);
    return ok(
      await moveChange(desk, tx, change, actor, {
        ...requested,
        eventId: connected ? await askShop(desk, tx, change) : null,
        // Staff see the task beside the refund. The shop's system has to answer first.
        refundId: connected ? null : await requestPromisedRefund(desk, tx, settings, change, order),
      }),
    );
  });
}
