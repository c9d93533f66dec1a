import type { z } from "zod";
import { sameAddress } from "@/lib/access/customer-address";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import type { linkInput, unlinkInput } from "@/lib/domain/input/support-tools";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { ensureCustomer } from "@/lib/orders/customers";
import { dropOrderLinks } from "@/lib/orders/order-links";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { reviseOrder } from "@/lib/refunds/revise-order";
import { liveCustomer } from "./live-customer";

const MAX_LINKS = 10;

/** Lets one more address see an order and ask about it. Linking it again changes nothing. */
export async function linkOrder(
  desk: Desk,
  staff: StaffActor,
  { order_id: orderId, email }: z.infer<typeof linkInput>,
): Promise<Result<null>> {
  if ((await desk.db.order.count({ where: { id: orderId } })) === 0) return noSuchOrder(orderId);
  const at = desk.clock.now();
  const { id: customerId } = await ensureCustomer(desk.db, email, at);
  return desk.db.$transaction(async (tx) => {
    const order = await lockOrder(tx, orderId);
    if (!order) return noSuchOrder(orderId);
    const owner = await liveCustomer(tx, order.customerId);
    if (!owner.ok) return owner;
    const person = await liveCustomer(tx, customerId);
    if (!person.ok) return person;
    if (sameAddress(owner.value.email, email))
      return refuse("invalid", "is_owner", "That address placed the order, so it needs no link.");
    const links = await tx.orderLink.findMany({ where: { orderId } });
    if (links.some((link) => link.customerId === customerId)) return ok(null);
    if (links.length >= MAX_LINKS)
      return refuse(
        "conflict",
        "too_many_links",
        `An order can have ${MAX_LINKS} linked addresses. Unlink one first.`,
      );
    await tx.orderLink.create({ data: { orderId, customerId, createdAt: at } });
    const detail = { customer_id: customerId };
    await audit(tx, { at, actor: staff, action: "order.linked", subjectId: orderId, detail });
    await reviseOrder(desk, tx, order);
    return ok(null);
  });
}

/** A refund of theirs that has not been sent goes back to staff, and says why. */
export function unlinkOrder(
  desk: Desk,
  staff: StaffActor,
  { order_id: orderId, customer_id: customerId }: z.infer<typeof unlinkInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const order = await lockOrder(tx, orderId);
    if (!order) return noSuchOrder(orderId);
    if (await dropOrderLinks(tx, { orderId, customerId }, staff, desk.clock.now()))
      await reviseOrder(desk, tx, order);
    return ok(null);
  });
}
