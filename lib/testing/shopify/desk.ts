import { onTestFinished } from "vitest";
import type { Refund } from "@/lib/db/types";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { syncOrders } from "@/lib/imports/shop/sync-orders";
import { payoutsWork } from "@/lib/jobs/payouts";
import { shopWork } from "@/lib/jobs/shop";
import { toOrder } from "@/lib/orders/stored-order";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { runJobs } from "../run-jobs";
import { addRefund } from "../samples";
import { POLL_MS } from "../stripe-desk";
import { type TestDesk, type TestDeskOptions, testDesk } from "../test-desk";
import { ShopifyStandIn } from "./stand-in";
import { numberIn, type StoreOrder } from "./store";
import { serveShopify } from "./wire";

export interface ShopifyDesk {
  desk: TestDesk;
  shopify: ShopifyStandIn;
  /** Moves the clock on by a poll, and reads every page that has changed. */
  poll(): Promise<void>;
  /** Moves the clock on, then gives the shop's workers and the payouts' one turn each. */
  work(afterMs?: number): Promise<void>;
  /** The desk's copy. */
  stored(order: Pick<StoreOrder, "name">): Promise<Order>;
  /** Polls, then requests and approves one unit of the first line, or all of the order. */
  approved(order: StoreOrder, what?: "line" | "all"): Promise<Refund>;
  reread(refund: Refund): Promise<Refund>;
}

/** A test desk with no undo window, which reaches a stand-in Shopify over HTTP. */
export async function shopifyDesk({
  env,
  settings = {},
  database,
}: TestDeskOptions = {}): Promise<ShopifyDesk> {
  const shopify: ShopifyStandIn = new ShopifyStandIn({ now: () => desk.clock.now() });
  const server = await serveShopify((call) => shopify.answer(call));
  onTestFinished(server.close);
  const patch = mergePatch({ approval: { undo_seconds: 0 } }, settings) as object;
  const desk = await testDesk({ database, env: { ...server.env, ...env }, settings: patch });
  const poll = async (): Promise<void> => {
    desk.clock.advance(POLL_MS);
    while (await syncOrders(desk)) {}
  };
  const stored: ShopifyDesk["stored"] = async ({ name }) =>
    toOrder(await desk.db.order.findUniqueOrThrow({ where: { id: name } }));
  return {
    desk,
    shopify,
    poll,
    stored,
    async work(afterMs = POLL_MS) {
      desk.clock.advance(afterMs);
      await runJobs(desk, shopWork);
      await runJobs(desk, payoutsWork);
    },
    async approved(order, what = "line") {
      await poll();
      const line = { line_id: numberIn(order.lines[0]?.id ?? ""), quantity: 1 };
      const items = what === "line" ? [line] : undefined;
      const { id: refund_id, version } = await addRefund(desk, await stored(order), { items });
      return must(await approveRefund(desk, desk.manager, { refund_id, version }));
    },
    reread: ({ id }) => desk.db.refund.findUniqueOrThrow({ where: { id } }),
  };
}
