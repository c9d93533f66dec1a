import type { ShopSkip } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { count } from "@/lib/domain/words";
import { accessOf } from "@/lib/imports/shop/inspect-shop";
import { lacksNeededScope, shortfallsOf } from "@/lib/operations/setup/shop-test";

const SKIPS_SHOWN = 50;
const MAX_COUNTED = 1000;

export interface ShopStatus {
  address: string;
  state: "working" | "first_sync" | "broken";
  summary: string;
  shortfalls: string[];
  /** During the first sync, how far through the shop's history it has got. */
  reachedAt: Date | null;
  caughtUpAt: Date | null;
  skipCount: number;
  skips: ShopSkip[];
}

/** From the desk's own rows: opening a page calls nobody. Null with no shop connected. */
export async function shopStatus({ db, shop }: Desk): Promise<ShopStatus | null> {
  if (!shop) return null;
  const { address, label } = shop;
  const sync = await db.shopSync.findUnique({ where: { address } });
  const access = accessOf(sync);
  const shortfalls = access ? shortfallsOf(access) : [];
  const problem =
    (sync?.lastError && `Orders are not arriving from ${label}. ${sync.lastError}`) ||
    (access && lacksNeededScope(access) && `The ${label} app lacks a scope that it needs.`);
  const caughtUpAt = sync?.caughtUpAt ?? null;
  // The whole count shows how far a first sync has got. After that it would only slow the page.
  const take = caughtUpAt ? MAX_COUNTED : undefined;
  const counted = await db.order.count({ where: { shopReference: { not: null } }, take });
  const orders = `${count(counted, "order")} ${counted === take ? "or more" : "so far"}`;
  const going = caughtUpAt
    ? ({ state: "working", summary: `Orders arrive from ${address}: ${orders}.` } as const)
    : ({ state: "first_sync", summary: `Reading ${address}: ${orders}.` } as const);
  return {
    address,
    ...(problem ? { state: "broken", summary: problem } : going),
    shortfalls,
    reachedAt: sync?.passBeganAt && !caughtUpAt && +sync.since > 0 ? sync.since : null,
    caughtUpAt,
    skipCount: await db.shopSkip.count(),
    skips: await db.shopSkip.findMany({ orderBy: { at: "desc" }, take: SKIPS_SHOWN }),
  };
}
