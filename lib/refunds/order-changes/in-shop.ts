import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import { isSameState } from "@/lib/domain/order";
import { ok } from "@/lib/domain/result";
import { withChange } from "./change-row";
import { hasArrived, stateBefore, whatOvertook } from "./change-states";
import { drop, endTask, recordMade, type Waiting } from "./finish-change";
import { handToStaff } from "./shop-answers";

const STAFF_AFTER_MS = 10 * MINUTE_MS;
/** Long enough for a call that got no answer to have shown in the order, had it acted. */
const AGAIN_AFTER_MS = 5 * MINUTE_MS;

/**
 * Marks a cancellation as sent to the connected shop, if it may be sent now. From then on the
 * customer cannot take it back. True for the one caller who is to send it.
 */
export async function claimSend(desk: Desk, id: string): Promise<boolean> {
  let isClaimed = false;
  await withChange(desk, { id }, async (tx, change, order) => {
    const { status, sendAt, sentAt, jobId, shopRefusal } = change;
    const now = desk.clock.now();
    const isDue = sendAt !== null && (sentAt ? later(sentAt, AGAIN_AFTER_MS) : sendAt) < now;
    const isOpen = status === "requested" && !jobId && !shopRefusal;
    isClaimed = isDue && isOpen && isSameState(order, stateBefore(change));
    if (isClaimed) await tx.orderChange.update({ where: { id }, data: { sentAt: now } });
    return ok(change);
  });
  return isClaimed;
}

async function follow(desk: Desk, tx: Tx, waiting: Waiting, isDone: boolean): Promise<unknown> {
  const { change, order } = waiting;
  const { sendAt, sentAt, jobId, shopRefusal } = change;
  const now = desk.clock.now();
  if (change.status !== "requested" || !sendAt) return;
  if (isDone || hasArrived(order, change)) return recordMade(desk, tx, waiting, DESK);
  const overtaken = whatOvertook(order, change, now);
  // One that the shop may still make is not called off.
  if (overtaken && (!sentAt || shopRefusal)) {
    await endTask(desk, tx, change, DESK, "not_made");
    return drop(desk, tx, waiting, DESK, overtaken);
  }
  const shop = desk.shop?.label ?? "your shop's system";
  if (shopRefusal) return handToStaff(desk, tx, waiting, `${shop} refused: ${shopRefusal}`);
  if (later((jobId && sentAt) || sendAt, STAFF_AFTER_MS) < now)
    return handToStaff(desk, tx, waiting, `${shop} has not confirmed it`);
}

/**
 * Makes a cancellation that waits for the connected shop follow what the shop has said. `isDone`:
 * its job has succeeded, though the order may not show that yet.
 */
export async function followShop(desk: Desk, id: string, isDone = false): Promise<void> {
  await withChange(desk, { id }, async (tx, change, order, settings) => {
    await follow(desk, tx, { change, order, settings }, isDone);
    return ok(change);
  });
}
