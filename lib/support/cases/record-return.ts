import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { reviewRefunds } from "@/lib/refunds/review-refunds";
import { wakeCases } from "@/lib/threads/open-case";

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
    if (before.returnedAt) return ok(null);
    const at = desk.clock.now();
    await tx.order.update({ where: { id: orderId }, data: { returnedAt: at, updatedAt: at } });
    await audit(tx, { at, actor: staff, action: "order.returned", subjectId: orderId });
    await reviewRefunds(desk, tx, { before, after: { ...before, returnedAt: at } });
    await wakeCases(tx, { orderId, asideUntil: "goods_return" });
    return ok(null);
  });
}
