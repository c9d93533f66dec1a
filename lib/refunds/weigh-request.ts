import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Item } from "@/lib/domain/assess";
import type { Order } from "@/lib/domain/order";
import { type Weighed, weigh } from "@/lib/domain/weigh";
import { liveClaims } from "./stored-claims";

export interface Wish {
  reason: string;
  /** Missing or empty means all that is left of the order. */
  items?: Item[] | null;
  /** A person, never a model, has confirmed that this is for further units. */
  additional?: boolean;
  claimedMinor?: bigint | null;
  withoutShipping?: boolean;
  /** Of the withdrawal that this request takes the place of. */
  noticeAt?: Date | null;
}

/** A notice counts from when it came, for as long as staff have it before them. */
async function waitingNotice(tx: Tx, orderId: string): Promise<Date | null> {
  const [{ at }] = await tx.$queryRaw<[{ at: Date | null }]>`
    SELECT min("receivedAt") AS at FROM "WithdrawalNotice" n WHERE "orderId" = ${orderId}
      AND EXISTS (SELECT FROM "Task"
        WHERE "conversationId" = n."conversationId" AND "closedAt" IS NULL)`;
  return at;
}

/** What a request would come to now, and under which rule. Null with no rule. Writes nothing. */
export async function weighRequest(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
  wish: Wish,
): Promise<Weighed | null> {
  const now = desk.clock.now();
  const live = await liveClaims(tx, order.id);
  const mayHaveNotice = settings.shop.withdrawal_countries.length > 0;
  const ask = {
    reason: wish.reason,
    items: wish.items?.length ? wish.items : null,
    additional: wish.additional ?? false,
    claimedMinor: wish.claimedMinor ?? null,
    withoutShipping: wish.withoutShipping,
    noticeAt: wish.noticeAt ?? (mayHaveNotice ? await waitingNotice(tx, order.id) : null),
    timeZone: settings.shop.time_zone,
    askedAt: now,
    now,
  };
  return weigh(settings, order, ask, live);
}
