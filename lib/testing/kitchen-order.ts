import type { Refund } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { toOrder } from "@/lib/orders/stored-order";
import { approveRefund } from "@/lib/refunds/approve-refund";
import type { OrderSource, Recorded } from "@/lib/refunds/compare-orders";
import { recordOrder } from "@/lib/refunds/record-orders";
import { addRefund, sampleOrder } from "./samples";
import { type TestDesk, testDesk } from "./test-desk";

export const KETTLE = { id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" };
export const TOASTER = { id: "2", name: "Toaster", quantity: 1, unit_price: "30.00" };

export interface KitchenOrder {
  desk: TestDesk;
  /** The shop sends the order again, with these changes to the first version. */
  send(changes?: object, source?: OrderSource): Promise<Recorded>;
  order(): Promise<Order>;
  /** As damaged, for one unit of a line, or for all that is left. */
  ask(lineId?: string): Promise<Refund>;
  approve(refund: Refund): Promise<Refund>;
  reread(refund: Refund): Promise<Refund>;
}

/** A desk with order "A": a £50 kettle and a £30 toaster, refunded by hand. */
export async function kitchenOrder(first: object = {}): Promise<KitchenOrder> {
  const desk = await testDesk();
  const base = sampleOrder(
    { id: "A", lines: [KETTLE, TOASTER], paid: "80.00", ...first },
    desk.clock.now(),
  );
  const send: KitchenOrder["send"] = (changes, source) => {
    desk.clock.advance(1000);
    return recordOrder(desk, must(parseOrder({ ...base, ...changes })), source);
  };
  const order = async (): Promise<Order> =>
    toOrder(await desk.db.order.findUniqueOrThrow({ where: { id: "A" } }));
  const reread: KitchenOrder["reread"] = ({ id }) =>
    desk.db.refund.findUniqueOrThrow({ where: { id } });
  must(await send());
  return {
    desk,
    send,
    order,
    reread,
    ask: async (line_id) =>
      addRefund(desk, await order(), { items: line_id ? [{ line_id, quantity: 1 }] : null }),
    async approve(refund) {
      desk.clock.advance(1000);
      const { id, version } = await reread(refund);
      return must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
    },
  };
}
