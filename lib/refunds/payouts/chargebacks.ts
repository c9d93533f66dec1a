import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { lockOrder } from "@/lib/orders/stored-order";
import type { Payment } from "@/lib/providers/payouts";
import { reviseOrder } from "../revise-order";

/**
 * Keeps what the provider's record says of a dispute, and makes the order's waiting refunds follow.
 * The caller holds the order's lock.
 */
export async function recordChargeback(
  desk: Desk,
  tx: Tx,
  { id: orderId, paymentReference }: Order,
  { disputed }: Payment,
): Promise<void> {
  if (!paymentReference) return;
  const at = desk.clock.now();
  const changed = disputed
    ? await tx.$executeRaw`
        INSERT INTO "Chargeback" AS c ("orderId", "paymentReference", "seenAt")
        VALUES (${orderId}, ${paymentReference}, ${at})
        ON CONFLICT ("orderId") DO UPDATE SET "paymentReference" = ${paymentReference}, "seenAt" = ${at}
        WHERE c."paymentReference" <> ${paymentReference}`
    : await tx.$executeRaw`DELETE FROM "Chargeback" WHERE "orderId" = ${orderId}`;
  if (changed === 0) return;
  const action = disputed ? "order.disputed" : "order.dispute_ended";
  await audit(tx, { at, actor: DESK, action, subjectId: orderId });
  // Read again: the caller may have moved a refund since it took the lock.
  const order = await lockOrder(tx, orderId);
  if (order) await reviseOrder(desk, tx, order);
}
