import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { publishEvent } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import { postMessage } from "@/lib/threads/post-message";
import { openTask } from "@/lib/threads/tasks";
import { stateWanted } from "./change-states";
import { taskSummary } from "./describe-change";

/** Sends a waiting change to the shop's system. Returns the event's id. */
export function askShop(desk: Desk, tx: Tx, change: OrderChange): Promise<string> {
  const { status, startsAt } = stateWanted(change);
  const cancelType = status === "cancelled" ? "order.cancelled" : "order.restored";
  return publishEvent(desk, tx, {
    type: change.kind === "move" ? "booking.changed" : cancelType,
    data: { change_id: change.id, order_id: change.orderId, status, starts_at: startsAt },
  });
}

/** Makes a waiting change a task. `why` is for one that the shop's system was meant to make. */
export function askStaff(
  desk: Desk,
  tx: Tx,
  { shop }: Settings,
  change: OrderChange,
  why?: string,
): Promise<void> {
  const { id, customerId, orderId, conversationId, runId } = change;
  const task = taskSummary(change, shop.time_zone);
  return openTask(tx, {
    kind: "order_change",
    subjectId: id,
    summary: why ? `${task} (${why})` : task,
    customerId,
    orderId,
    conversationId,
    runId,
    openedAt: desk.clock.now(),
  });
}

export async function openTaskId(tx: Tx, change: OrderChange): Promise<string | undefined> {
  const where = { kind: "order_change", subjectId: change.id, closedAt: null } as const;
  return (await tx.task.findFirst({ where, select: { id: true } }))?.id;
}

/** In the chat and by mail. */
export async function tellCustomer(
  desk: Desk,
  tx: Tx,
  { shop }: Settings,
  { id, conversationId, customerId, orderId }: OrderChange,
  text: string,
): Promise<void> {
  const createdAt = desk.clock.now();
  const seq = await postMessage(tx, { conversationId, author: "desk", text, createdAt });
  await mailCustomer(desk, tx, customerId, {
    key: `change:${id}:${seq}`,
    subject: `${shop.name}: your order ${orderId}`,
    text,
  });
}
