import { newId } from "@/lib/db/ids";
import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { publishEvent } from "@/lib/desk/outbox/webhooks";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Saying, saying } from "@/lib/domain/saying";
import { openTask } from "@/lib/threads/tasks";
import { tell } from "@/lib/threads/tell";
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
export function tellOfChange(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { id, conversationId, customerId, orderId }: OrderChange,
  says: Saying[],
): Promise<void> {
  const mail = {
    key: `change:${id}:${newId("mail")}`,
    subject: saying("mail.order_subject", { order: orderId }),
  };
  return tell(desk, tx, settings, { customerId, conversationId, says, mail });
}
