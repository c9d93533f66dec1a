import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { withReturn } from "@/lib/domain/order-versions";
import { ok, type Result } from "@/lib/domain/result";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { reviseOrder } from "@/lib/refunds/revise-order";
import { goodsCameBack } from "@/lib/threads/case-news";

export const returnInput = z.object({ order_id: id });

/**
 * Records that an order's goods are back. Its waiting refunds are judged again, and none is
 * approved by it.
 */
export function recordReturn(
  desk: Desk,
  staff: StaffActor,
  { order_id: orderId }: z.infer<typeof returnInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const before = await lockOrder(tx, orderId);
    if (!before) return noSuchOrder(orderId);
    const at = desk.clock.now();
    if (before.returnedAt && before.returnedAt <= at) return ok(null);
    await tx.goodsReturn.upsert({ where: { orderId }, create: { orderId, at }, update: { at } });
    await audit(tx, { at, actor: staff, action: "order.returned", subjectId: orderId });
    const order = withReturn(before, at);
    const data = { returnedAt: at, known: { ...order.known }, updatedAt: at };
    await reviseOrder(desk, tx, before, {
      order,
      store: () => tx.order.update({ where: { id: orderId }, data }),
    });
    await goodsCameBack(tx, orderId);
    return ok(null);
  });
}
