import type { Db, WebhookDelivery } from "@/lib/db/types";
import { beforeCursor, newestFirst, type Page, type PageQuery, toPage } from "@/lib/domain/page";

export interface DeliveryView extends WebhookDelivery {
  state: "delivered" | "sending" | "retrying" | "failed";
}

function stateOf({
  deliveredAt,
  nextAttemptAt,
  lastError,
}: WebhookDelivery): DeliveryView["state"] {
  if (deliveredAt) return "delivered";
  if (!nextAttemptAt) return "failed";
  return lastError ? "retrying" : "sending";
}

export async function listDeliveries(db: Db, query: PageQuery): Promise<Page<DeliveryView>> {
  const rows = await db.webhookDelivery.findMany({
    where: beforeCursor(query),
    ...newestFirst(query),
  });
  return toPage(rows, query, (row) => ({ ...row, state: stateOf(row) }));
}
