import { hasAddress } from "@/lib/access/customer-address";
import { audit } from "@/lib/db/audit";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { findNamedOrder } from "@/lib/orders/named-order";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { noSuchOrder } from "@/lib/orders/stored-order";
import { linkOrder } from "../customers/link-order";
import type { AtCase } from "./answer-case";

/** Lets a case's customer ask about an order. Their notice of withdrawal then counts for it. */
export async function linkSender(
  { desk, tx, staff, found }: AtCase,
  { order_id: written }: { order_id: string },
): Promise<Result<{ orderId: string }>> {
  const order = await findNamedOrder(tx, written);
  if (!order) return noSuchOrder(written);
  const orderId = order.id;
  const customer = await tx.customer.findUniqueOrThrow({ where: { id: found.customerId } });
  if (!hasAddress(customer))
    return refuse("conflict", "no_address", "This sender gave no address to link.");
  if (!(await mayAskAbout(tx, order, customer.id))) {
    const linked = await linkOrder(desk, staff, { order_id: orderId, email: customer.email });
    if (!linked.ok) return linked;
  }
  const { conversationId } = found;
  if (conversationId) {
    await tx.conversation.update({ where: { id: conversationId }, data: { namedOrder: orderId } });
    await tx.withdrawalNotice.updateMany({ where: { conversationId }, data: { orderId } });
  }
  const entry = { action: "case.linked", subjectId: found.id, detail: { order_id: orderId } };
  await audit(tx, { at: desk.clock.now(), actor: staff, ...entry });
  return ok({ orderId });
}
