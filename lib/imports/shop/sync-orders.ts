import type { ShopSync } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { currentSettings } from "@/lib/desk/settings/read";
import { later, MINUTE_MS, SECOND_MS, utcDay } from "@/lib/domain/clock";
import type { OrderPage, ShopConnection } from "@/lib/providers/shop";
import { pollMs } from "@/lib/refunds/payouts/breaker";
import { inspectShop } from "./inspect-shop";
import { takeShopOrders } from "./take-orders";

/** It only saves work: reading a page twice changes nothing. */
const LEASE_MS = 15 * SECOND_MS;
/** A shop's search can show a change some time after the time that it gives it. */
const OVERLAP_MS = 5 * MINUTE_MS;
const FAILURES_BEFORE_ALERT = 3;

type Place = Pick<ShopSync, "since" | "cursor" | "passBeganAt" | "newestAt" | "caughtUpAt">;

/** Answers only the one process that gets this turn. Within a pass, turns follow with no rest. */
async function claimTurn(desk: Desk, address: string): Promise<ShopSync | undefined> {
  const now = desk.clock.now();
  const restedAt = later(now, -pollMs(await currentSettings(desk.db)));
  const [sync] = await desk.db.$queryRaw<ShopSync[]>`
    INSERT INTO "ShopSync" AS s (address, since, "turnAt", "leaseUntil")
    VALUES (${address}, ${new Date(0)}, ${now}, ${later(now, LEASE_MS)})
    ON CONFLICT (address) DO UPDATE SET "turnAt" = ${now}, "leaseUntil" = excluded."leaseUntil"
    WHERE (s."leaseUntil" IS NULL OR s."leaseUntil" <= ${now}) AND (s."turnAt" IS NULL
      OR s."turnAt" <= ${restedAt} OR (s."passBeganAt" IS NOT NULL AND s.failures = 0))
    RETURNING *`;
  return sync;
}

/**
 * The next page starts at the last order's time, which outlasts any cursor and any limit on paging.
 * The next pass goes back over the last few minutes.
 */
function placeAfter(sync: ShopSync, { orders, nextCursor }: OrderPage, now: Date): Place {
  const { since, caughtUpAt } = sync;
  const passBeganAt = sync.passBeganAt ?? now;
  const lastAt = orders.at(-1)?.updatedAt;
  const newestAt = lastAt ?? sync.newestAt;
  if (nextCursor)
    return lastAt && lastAt > (orders[0]?.updatedAt ?? lastAt)
      ? { since: lastAt, cursor: null, passBeganAt, newestAt, caughtUpAt }
      : { since, cursor: nextCursor, passBeganAt, newestAt, caughtUpAt };
  // By the shop's own times too, so that a clock here which runs ahead cannot skip an order.
  const sinceMs = Math.min(+passBeganAt - OVERLAP_MS, newestAt ? +newestAt + SECOND_MS : +since);
  return {
    since: new Date(sinceMs - (sinceMs % SECOND_MS)),
    cursor: null,
    passBeganAt: null,
    newestAt,
    caughtUpAt: passBeganAt,
  };
}

function countFailure(desk: Desk, shop: ShopConnection, lastError: string): Promise<void> {
  return desk.db.$transaction(async (tx) => {
    const { failures } = await tx.shopSync.update({
      where: { address: shop.address },
      data: { failures: { increment: 1 }, lastError, leaseUntil: null },
    });
    if (failures < FAILURES_BEFORE_ALERT) return;
    await raiseAlert(desk, tx, {
      key: `shop_unreachable:${utcDay(desk.clock.now())}`,
      kind: "shop_unreachable",
      text: `Orders are not arriving from ${shop.label}. ${lastError} Nothing is lost: the desk catches up when it works again.`,
      href: "/settings/shopify",
    });
  });
}

/**
 * Reads and stores one page of the orders that have changed: at first all of them, and then those
 * whose webhooks may never have come. True when there is another page to read.
 */
export async function syncOrders(desk: Desk): Promise<boolean> {
  const { shop } = desk;
  const claimed = shop && (await claimTurn(desk, shop.address));
  if (!shop || !claimed) return false;
  const now = desk.clock.now();
  if (!claimed.inspectAt || claimed.inspectAt <= now) await inspectShop(desk, shop);
  const { address } = shop;
  const sync = await desk.db.shopSync.findUniqueOrThrow({ where: { address } });
  const page = await shop.listOrders(sync);
  if (page.kind !== "answered") {
    await countFailure(desk, shop, page.message);
    return false;
  }
  await takeShopOrders(desk, shop, page.value.orders);
  // Unless it has been moved meanwhile, by another process or to start again.
  await desk.db.shopSync.updateMany({
    where: { address, since: sync.since, cursor: sync.cursor },
    data: { ...placeAfter(sync, page.value, now), failures: 0, lastError: null, leaseUntil: null },
  });
  return page.value.nextCursor !== null;
}
