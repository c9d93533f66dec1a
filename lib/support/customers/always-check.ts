import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import type { alwaysCheckInput } from "@/lib/domain/input/support-tools";
import { ok, type Result } from "@/lib/domain/result";
import { lockOrder } from "@/lib/orders/stored-order";
import { reviseOrder } from "@/lib/refunds/revise-order";
import { liveCustomer } from "./live-customer";

/** Anyone may set the mark, and only a manager may take it off. Unsent refunds follow at once. */
export async function setAlwaysCheck(
  desk: Desk,
  staff: StaffActor,
  { customer_id: id, always_check: alwaysCheck }: z.infer<typeof alwaysCheckInput>,
): Promise<Result<null>> {
  if (!alwaysCheck && !hasRole(staff, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    const customer = await liveCustomer(tx, id);
    if (!customer.ok) return customer;
    const { count } = await tx.customer.updateMany({
      where: { id, alwaysCheck: !alwaysCheck },
      data: { alwaysCheck },
    });
    if (count === 0) return ok(null);
    const action = alwaysCheck ? "customer.flagged" : "customer.unflagged";
    await audit(tx, { at: desk.clock.now(), actor: staff, action, subjectId: id });
    const unsent = await tx.$queryRaw<{ orderId: string }[]>`
      SELECT DISTINCT "orderId" FROM "Refund" WHERE status IN ('pending', 'approved')
        AND ("customerId" = ${id}
          OR "orderId" = ANY(ARRAY(SELECT id FROM "Order" WHERE "customerId" = ${id})))
      ORDER BY "orderId"`;
    for (const { orderId } of unsent) {
      const order = await lockOrder(tx, orderId);
      if (order) await reviseOrder(desk, tx, order);
    }
    return ok(null);
  });
}
