import type { OrderChange } from "@/lib/db/types";
import type { Order, OrderState } from "@/lib/domain/order";
import { isSameState } from "@/lib/domain/order";
import { type Saying, saying, timeSaid } from "@/lib/domain/saying";

export function stateBefore(change: OrderChange): OrderState {
  return { status: change.fromStatus, startsAt: change.fromStartsAt };
}

export function stateAfter(change: OrderChange): OrderState {
  return change.kind === "cancel"
    ? { status: "cancelled", startsAt: change.fromStartsAt }
    : { status: change.fromStatus, startsAt: change.toStartsAt };
}

/** Where a waiting change takes the order: there, or back again. */
export function stateWanted(change: OrderChange): OrderState {
  return change.status === "restoring" ? stateBefore(change) : stateAfter(change);
}

/** Whether the order already is as a waiting change wants it. */
export function hasArrived(order: Order, change: OrderChange): boolean {
  const wanted = stateWanted(change);
  return wanted.status === "cancelled" ? order.status === "cancelled" : isSameState(order, wanted);
}

/** What has happened since it was confirmed that a waiting change must not override, if anything. */
export function whatOvertook(order: Order, change: OrderChange, now: Date): Saying | null {
  if (hasArrived(order, change)) return null;
  if (![change.fromStatus, stateAfter(change).status].includes(order.status))
    return saying("change.why.order_moved_on", { status: order.status });
  if (!isSameState(order, stateBefore(change)) && !isSameState(order, stateAfter(change)))
    return saying("change.why.booking_moved", { time: timeSaid(order.startsAt) });
  const { status, startsAt } = stateWanted(change);
  // A cancellation that was asked for in time does not lapse because staff were slow.
  if (status === "cancelled" || !startsAt || startsAt > now) return null;
  const which = change.status === "restoring" ? "old" : "new";
  return saying(`change.why.${which}_time_passed`, { time: timeSaid(startsAt) });
}
