import type { Desk } from "@/lib/desk/desk";
import { sweepCancellations } from "@/lib/imports/shop/cancellations";
import { refreshOrder } from "@/lib/imports/shop/shop-events";
import { sweepCredits } from "@/lib/imports/shop/store-credits";
import { syncOrders } from "@/lib/imports/shop/sync-orders";
import type { Background } from "./background";

async function readNamedOrder(desk: Desk, reference: string): Promise<void> {
  const found = desk.shop && (await refreshOrder(desk, desk.shop, reference));
  // The queue tries again later.
  if (found && found.kind !== "answered") throw new Error(found.message);
}

const looksOutside = ({ shop }: Desk): boolean => shop !== null;

export const shopWork: Background = {
  jobs: { shop_order: readNamedOrder },
  sweeps: [
    { name: "the shop's orders", everyMs: 500, run: syncOrders, looksOutside },
    { name: "the shop's cancellations", everyMs: 1000, run: sweepCancellations, looksOutside },
    { name: "store credit", everyMs: 1000, run: sweepCredits, looksOutside },
  ],
};
