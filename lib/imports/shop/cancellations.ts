import type { OrderChange } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { later } from "@/lib/domain/clock";
import type { Answer } from "@/lib/providers/payouts";
import type { Cancellation, ShopConnection } from "@/lib/providers/shop";
import { claimSend, followShop } from "@/lib/refunds/order-changes/in-shop";
import { pollMs } from "@/lib/refunds/payouts/breaker";
import { refreshOrder } from "./shop-events";

const BATCH_SIZE = 20;
const GONE = { status: "failed", why: "It no longer shows this order." } as const;

/** The call has no key, so the order is read first, and the send is stored before it is made. */
async function send(
  desk: Desk,
  shop: ShopConnection,
  { id, sentAt }: OrderChange,
  reference: string,
): Promise<Answer<Cancellation> | null> {
  const found = await refreshOrder(desk, shop, reference);
  if (found.kind !== "answered") return found;
  if (!found.value) return { kind: "answered", value: GONE };
  // An order that could not be stored may have shipped, for all that the desk's copy says.
  const skip = await desk.db.shopSkip.findUnique({ where: { reference } });
  if (skip || !(await claimSend(desk, id))) return null;
  const answer = await shop.cancel(reference);
  if (answer.kind === "turned_away")
    await desk.db.orderChange.update({ where: { id }, data: { sentAt } });
  return answer;
}

/** True once the shop says that its job has succeeded. */
async function advanceInShop(
  desk: Desk,
  shop: ShopConnection,
  change: OrderChange,
  reference: string,
): Promise<boolean> {
  const answer = change.jobId
    ? await shop.findCancellation(change.jobId)
    : await send(desk, shop, change, reference);
  if (answer?.kind !== "answered") return false;
  const outcome = answer.value;
  const where = { id: change.id };
  if (outcome.status === "started") {
    if (outcome.jobId) await desk.db.orderChange.update({ where, data: { jobId: outcome.jobId } });
    return false;
  }
  // It may have failed because the order has shipped, or was cancelled by an earlier call.
  await refreshOrder(desk, shop, reference);
  if (outcome.status === "failed")
    await desk.db.orderChange.update({ where, data: { shopRefusal: outcome.why } });
  return outcome.status === "done";
}

/** Takes each cancellation that waits for the connected shop as far as it can go now. */
export async function sweepCancellations(desk: Desk): Promise<void> {
  const waiting = await desk.db.orderChange.findMany({
    where: { status: "requested", sendAt: { not: null } },
    include: { order: { select: { shopReference: true } } },
    orderBy: { lookedAt: { sort: "asc", nulls: "first" } },
    take: BATCH_SIZE,
  });
  if (waiting.length === 0) return;
  const now = desk.clock.now();
  const restedAt = later(now, -pollMs(await currentSettings(desk.db)));
  for (const { order, ...change } of waiting) {
    const { id, lookedAt, sendAt, shopRefusal } = change;
    if (lookedAt && lookedAt > restedAt) continue;
    const mine = { where: { id, lookedAt }, data: { lookedAt: now } };
    if ((await desk.db.orderChange.updateMany(mine)).count === 0) continue;
    const reference = sendAt && sendAt < now && !shopRefusal ? order.shopReference : null;
    const isDone =
      desk.shop && reference && (await advanceInShop(desk, desk.shop, change, reference));
    await followShop(desk, id, isDone === true);
  }
}
