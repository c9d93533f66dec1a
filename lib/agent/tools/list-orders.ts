import { z } from "zod";
import { byRelevance } from "@/lib/domain/mentions";
import type { Order } from "@/lib/domain/order";
import { clip } from "@/lib/domain/words";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import { defineTool } from "./define-tool";
import { orderRecord, refundsOfOrders, toMinute } from "./order-record";

const MAX_ORDERS = 15;
const MAX_DETAIL_BYTES = 4500;

function outline({ id, status, placedAt, lines }: Order): object {
  return {
    order_id: id,
    status,
    placed_at: toMinute(placedAt),
    outline: clip(lines.map(({ name }) => name).join("; "), 80),
  };
}

export const listOrders = defineTool({
  name: "list_orders",
  description: "List the customer's orders, with their lines and refunds.",
  risk: "read",
  input: z.object({}),
  async run(_input, { desk, tx, run, words }) {
    const all = byRelevance(words, await ordersOfCustomer(tx, run.customerId));
    const refunds = await refundsOfOrders(tx, run.customerId);
    let bytes = 0;
    const shown = all.slice(0, MAX_ORDERS);
    const orders = shown.map((order) => {
      const record = orderRecord(order, refunds);
      bytes += Buffer.byteLength(JSON.stringify(record));
      return bytes <= MAX_DETAIL_BYTES ? record : outline(order);
    });
    const note =
      all.length === 0
        ? "This customer has no orders. Looking again will not find any."
        : undefined;
    return {
      outcome: "ok",
      result: {
        now: toMinute(desk.clock.now()),
        shop_time_zone: shown.some(({ startsAt }) => startsAt)
          ? run.settings.shop.time_zone
          : undefined,
        orders,
        orders_not_shown: all.length - orders.length || undefined,
        note,
      },
    };
  },
});
