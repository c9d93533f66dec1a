import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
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

/** The event goes if, and only if, `tx` commits. Ask `shopIsConnected` first. */
export async function publishEvent(desk: Desk, tx: Tx, { type, data }: ShopEvent): Promise<void> {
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
}
