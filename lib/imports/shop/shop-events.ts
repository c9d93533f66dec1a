import type { Desk } from "@/lib/desk/desk";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { Answer } from "@/lib/providers/payouts";
import type { ShopConnection, ShopOrder } from "@/lib/providers/shop";
import { takeShopOrders } from "./take-orders";

export const NO_SHOP = refuse("not_found", "no_shop", "This desk is connected to no shop.");

/**
 * The shop wants an answer within seconds, so the event only queues a read of its order. Nothing in
 * it is believed, which makes its order of arrival and its repeats harmless.
 */
export async function receiveShopEvent(
  desk: Desk,
  body: Buffer,
  headers: Headers,
): Promise<Result<{ received: true }>> {
  if (!desk.shop) return NO_SHOP;
  const { payouts } = desk.shop;
  const createdAt = desk.clock.now();
  const event = payouts.readEvent(body, headers, createdAt);
  if (!event.ok) return event;
  const key = { scope: `${payouts.name}_event`, requestId: event.value.id };
  await desk.db.$transaction(async (tx) => {
    const { count } = await tx.requestKey.createMany({
      data: [{ ...key, fingerprint: "", createdAt }],
      skipDuplicates: true,
    });
    for (const reference of count > 0 ? event.value.paymentReferences : [])
      await desk.queue.enqueue(tx, "shop_order", reference);
  });
  return ok({ received: true });
}

/** Reads one order afresh, and stores it. One that the shop has deleted stays, with its books. */
export async function refreshOrder(
  desk: Desk,
  shop: ShopConnection,
  reference: string,
): Promise<Answer<ShopOrder | null>> {
  const found = await shop.findOrder(reference);
  if (found.kind === "answered" && found.value) await takeShopOrders(desk, shop, [found.value]);
  return found;
}
