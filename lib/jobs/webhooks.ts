import type { Desk } from "@/lib/desk/desk";
import { deliverEvent } from "@/lib/desk/webhooks/deliver-event";
import { SECOND_MS } from "@/lib/domain/clock";
import { actOnShopAnswers } from "@/lib/refunds/order-changes/shop-answers";
import type { Background } from "./background";

const RETRIES_AT_ONCE = 25;

/** Retries come from the rows, not the queue, so they outlive a crash and a restore alike. */
async function retryDue(desk: Desk): Promise<void> {
  const due = await desk.db.webhookDelivery.findMany({
    where: { nextAttemptAt: { lte: desk.clock.now() } },
    orderBy: { nextAttemptAt: "asc" },
    take: RETRIES_AT_ONCE,
    select: { id: true },
  });
  await Promise.all(due.map(({ id }) => deliverEvent(desk, id)));
  await actOnShopAnswers(desk);
}

async function deliverAndAct(desk: Desk, id: string): Promise<void> {
  await deliverEvent(desk, id);
  await actOnShopAnswers(desk, id);
}

export const webhooksWork: Background = {
  jobs: { webhook: deliverAndAct },
  sweeps: [{ name: "webhook retries", everyMs: 2 * SECOND_MS, run: retryDue }],
};
