import type { ShopSync } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import type { Answer } from "@/lib/providers/payouts";
import type { ShopAccess, ShopConnection } from "@/lib/providers/shop";

const FROM_THE_START = { since: new Date(0), cursor: null, passBeganAt: null, caughtUpAt: null };

export function accessOf(sync: Pick<ShopSync, "access"> | null): ShopAccess | null {
  return (sync?.access ?? null) as ShopAccess | null;
}

/** A shop drops the subscriptions of an address that keeps failing, so they are made again. */
async function keepSubscribed({ config }: Desk, shop: ShopConnection): Promise<string[]> {
  if (!shop.payouts.takesEvents) return [];
  const polled = "so changes come only by polling.";
  if (!config.PUBLIC_URL.startsWith("https:") && !shop.payouts.testMode)
    return [`${shop.label} sends webhooks only to an https PUBLIC_URL, ${polled}`];
  const made = await shop.subscribe(`${config.PUBLIC_URL}/api/webhooks/${shop.payouts.name}`);
  return made.kind === "answered" ? [] : [`Webhooks are not set up, ${polled} ${made.message}`];
}

/** Finds out and stores what the credentials reach. */
export async function inspectShop(desk: Desk, shop: ShopConnection): Promise<Answer<ShopAccess>> {
  const { address } = shop;
  const found = await shop.inspect();
  const now = desk.clock.now();
  const before = await desk.db.shopSync.upsert({
    where: { address },
    create: { address, ...FROM_THE_START },
    update: { inspectAt: later(now, MINUTE_MS) },
  });
  if (found.kind !== "answered") return found;
  const warnings = [...found.value.warnings, ...(await keepSubscribed(desk, shop))];
  const access = { ...found.value, warnings };
  // Older orders have not changed, so no later pass would come to them.
  const seesMore = access.seesOldOrders && !accessOf(before)?.seesOldOrders;
  await desk.db.shopSync.update({
    where: { address },
    data: { access, inspectAt: later(now, HOUR_MS), ...(seesMore && FROM_THE_START) },
  });
  return { kind: "answered", value: access };
}
