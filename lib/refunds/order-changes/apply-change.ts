import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { publishEvent, shopIsConnected } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Order } from "@/lib/domain/order";
import { setDeskState } from "../revise-order";

type State = Pick<Order, "status" | "startsAt">;

export function stateBefore(change: OrderChange): State {
  return { status: change.fromStatus, startsAt: change.fromStartsAt };
}

export function stateAfter(change: OrderChange): State {
  return change.kind === "cancel"
    ? { status: "cancelled", startsAt: change.fromStartsAt }
    : { status: change.fromStatus, startsAt: change.toStartsAt };
}

export function isIn(order: Order, state: State): boolean {
  return order.status === state.status && order.startsAt?.getTime() === state.startsAt?.getTime();
}

/**
 * Sets the order's state, and tells the shop's system if one listens. The order's fingerprint
 * stays, so sending the old export again undoes nothing.
 */
export async function applyState(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  change: OrderChange,
  before: Order,
  state: State,
): Promise<Order> {
  const after = await setDeskState(desk, tx, before, state);
  if (shopIsConnected(settings)) {
    const type =
      change.kind === "move"
        ? "booking.changed"
        : state.status === "cancelled"
          ? "order.cancelled"
          : "order.restored";
    await publishEvent(desk, tx, {
      type,
      data: {
        change_id: change.id,
        order_id: after.id,
        status: after.status,
        starts_at: after.startsAt,
      },
    });
  }
  return after;
}
