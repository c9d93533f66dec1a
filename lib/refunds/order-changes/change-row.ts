import { audit } from "@/lib/db/audit";
import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { type Result, refuse } from "@/lib/domain/result";
import { lockOrder } from "@/lib/orders/stored-order";

type Work = (
  tx: Tx,
  change: OrderChange,
  order: Order,
  settings: Settings,
) => Promise<Result<OrderChange>>;

/** Confirmed or taken back by the customer, and not yet made in the shop's system. */
export function isWaiting({ status }: OrderChange): boolean {
  return status === "requested" || status === "restoring";
}

/**
 * Runs `work` under the order's lock, which approvals take too. Another customer's change looks
 * like none.
 */
export function withChange(
  desk: Desk,
  where: { id: string; customerId?: string },
  work: Work,
): Promise<Result<OrderChange>> {
  return desk.db.$transaction(async (tx) => {
    const found = await tx.orderChange.findFirst({
      where,
      select: { orderId: true, customerId: true },
    });
    const order = found && (await lockOrder(tx, found.orderId));
    if (!order || order.customerId !== found.customerId)
      return refuse("not_found", "change_not_found", "There is no such change.");
    const change = await tx.orderChange.findUniqueOrThrow({ where: { id: where.id } });
    return work(tx, change, order, await currentSettings(tx));
  });
}

export function auditChange(desk: Desk, tx: Tx, change: OrderChange, actor: Actor): Promise<void> {
  const detail = { change_id: change.id, starts_at: change.toStartsAt?.toISOString() };
  const action = `${change.kind === "cancel" ? "cancellation" : "booking_change"}.${change.status === "preview" ? "previewed" : change.status}`;
  return audit(tx, { at: desk.clock.now(), actor, action, subjectId: change.orderId, detail });
}

export async function moveChange(
  desk: Desk,
  tx: Tx,
  { id }: OrderChange,
  actor: Actor,
  data: Pick<OrderChange, "status"> & Partial<OrderChange>,
): Promise<OrderChange> {
  const moved = await tx.orderChange.update({ where: { id }, data });
  await auditChange(desk, tx, moved, actor);
  return moved;
}
