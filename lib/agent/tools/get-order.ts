import { z } from "zod";
import { looseId } from "@/lib/domain/input/fields";
import { findOwnOrder } from "@/lib/orders/own-orders";
import { defineTool, refused } from "./define-tool";
import { orderRecord, refundsOfOrders, toMinute } from "./order-record";

export const getOrder = defineTool({
  name: "get_order",
  description: "Look up an order whose record is not already given.",
  risk: "read",
  input: z.object({ order_id: looseId }),
  async run({ order_id }, { desk, tx, run }) {
    const order = await findOwnOrder(tx, run.customerId, order_id);
    if (!order.ok) return refused(order);
    return {
      outcome: "ok",
      result: {
        now: toMinute(desk.clock.now()),
        shop_time_zone: order.value.startsAt ? run.settings.shop.time_zone : undefined,
        ...orderRecord(order.value, await refundsOfOrders(tx, run.customerId)),
      },
    };
  },
});
