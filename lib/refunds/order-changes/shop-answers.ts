import type { OrderChange, Tx, WebhookDelivery } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish } from "@/lib/desk/languages";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { isRefusedChange } from "@/lib/desk/outbox/webhooks";
import { DESK } from "@/lib/domain/actor";
import { orderAddress } from "@/lib/domain/address";
import { ok } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { isWaiting, withChange } from "./change-row";
import { obstacleTo, recordMade, type Waiting } from "./finish-change";
import { askStaff, openTaskId, tellOfChange } from "./pass-on";

/** About six minutes. The event is tried for days, and by then the parcel has gone. */
const ATTEMPTS_BEFORE_STAFF = 4;

export async function handToStaff(
  desk: Desk,
  tx: Tx,
  { change, settings }: Waiting,
  why: string,
): Promise<void> {
  if (await openTaskId(tx, change)) return;
  await askStaff(desk, tx, settings, change, why);
  const changed = change.kind === "cancel" ? "cancelled" : "moved";
  const wanted = change.status === "restoring" ? "restored" : changed;
  const says = saying("change.unconfirmed", { order: change.orderId, wanted });
  await tellOfChange(desk, tx, settings, change, [says]);
}

function forgetEvent(tx: Tx, { id }: OrderChange): Promise<OrderChange> {
  return tx.orderChange.update({ where: { id }, data: { eventId: null } });
}

async function actOn(desk: Desk, tx: Tx, waiting: Waiting, event: WebhookDelivery): Promise<void> {
  const { change, order } = waiting;
  if (!event.deliveredAt) {
    const why = isRefusedChange(event.type, event.lastStatus)
      ? `your shop's system refused, answering ${event.lastStatus}`
      : "your shop's system has not confirmed it";
    if (isWaiting(change)) await handToStaff(desk, tx, waiting, why);
    return;
  }
  if (!isWaiting(change)) {
    await forgetEvent(tx, change);
    return raiseAlert(desk, tx, {
      key: `order_change_disputed:${event.id}`,
      kind: "order_change_disputed",
      text: `Your shop's system accepted ${event.type} for order ${order.id}, but the customer was told that it was not made. Check the order there.`,
      href: orderAddress(order.id),
    });
  }
  const overtaken = await obstacleTo(tx, waiting, event.deliveredAt);
  if (overtaken) {
    await forgetEvent(tx, change);
    const why = inEnglish(overtaken, waiting.settings);
    return handToStaff(desk, tx, waiting, `your shop's system accepted it, but ${why}`);
  }
  await recordMade(desk, tx, waiting, DESK);
}

/**
 * Finishes the changes that the shop's system has accepted, and gives staff those that it has not.
 * It works from the rows, so an answer that a crash cut off is acted on at the next call.
 */
export async function actOnShopAnswers(desk: Desk, eventId: string | null = null): Promise<void> {
  const answered = await desk.db.$queryRaw<{ id: string; eventId: string }[]>`
    SELECT c.id, c."eventId" FROM "OrderChange" c JOIN "WebhookDelivery" e ON e.id = c."eventId"
    WHERE c."eventId" IS NOT NULL AND c."eventId" = coalesce(${eventId}::text, c."eventId")
      AND (e."deliveredAt" IS NOT NULL
        OR (c.status IN ('requested', 'restoring') AND e."lastError" IS NOT NULL
          AND (e."nextAttemptAt" IS NULL OR e.attempts >= ${ATTEMPTS_BEFORE_STAFF})
          AND NOT EXISTS (SELECT FROM "Task"
            WHERE kind = 'order_change' AND "subjectId" = c.id AND "closedAt" IS NULL)))`;
  for (const { id, eventId } of answered) {
    await withChange(desk, { id }, async (tx, change, order, settings) => {
      const event = await tx.webhookDelivery.findUnique({ where: { id: eventId } });
      if (event && change.eventId === eventId)
        await actOn(desk, tx, { change, order, settings }, event);
      return ok(change);
    });
  }
}
