import { newId } from "@/lib/db/ids";
import type { Tx, WebhookDelivery } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";

export interface ShopEvent {
  /** Such as `refund.paid`, `order.cancelled` or `booking.changed`. */
  type: string;
  data: object;
}

/** Whether a system of the shop's hears about changes. Without one, they are tasks for staff. */
export function shopIsConnected(settings: Settings): boolean {
  return settings.webhooks.url !== null;
}

const CHANGE_EVENTS = ["order.cancelled", "order.restored", "booking.changed"];
const TRY_AGAIN_STATUSES = [408, 425, 429];

/** Whether the shop said no to changing an order. Sending that again would go behind staff's back. */
export function isRefusedChange(type: string, status: number | null): boolean {
  if (status === null || !CHANGE_EVENTS.includes(type)) return false;
  return status >= 400 && status < 500 && !TRY_AGAIN_STATUSES.includes(status);
}

/** The event goes if, and only if, `tx` commits. Ask `shopIsConnected` first. Returns its id. */
export async function publishEvent(desk: Desk, tx: Tx, { type, data }: ShopEvent): Promise<string> {
  const id = newId("evt");
  const createdAt = desk.clock.now();
  await tx.webhookDelivery.create({
    data: {
      id,
      type,
      body: JSON.stringify({ type, timestamp: createdAt, data }),
      createdAt,
      nextAttemptAt: createdAt,
    },
  });
  await desk.queue.enqueue(tx, "webhook", id);
  return id;
}

/** No further attempt is made. Returns the event as it stood. */
export async function stopEvent(tx: Tx, id: string | null): Promise<WebhookDelivery | undefined> {
  if (id === null) return;
  const [event] = await tx.webhookDelivery.updateManyAndReturn({
    where: { id },
    data: { nextAttemptAt: null },
  });
  return event;
}
