import { randomUUID } from "node:crypto";
import { staffActor } from "@/lib/access/staff-actor";
import { newId } from "@/lib/db/ids";
import type { OrderChange, Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { customerActor, type Role, type StaffActor } from "@/lib/domain/actor";
import { DAY_MS, later } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { mapResult, must, type Result } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { toOrder } from "@/lib/orders/stored-order";
import { previewChange } from "@/lib/refunds/order-changes/preview-change";
import { recordOrder } from "@/lib/refunds/record-orders";
import { type RefundRequest, requestRefund } from "@/lib/refunds/request-refund";

export const CUSTOMER_EMAIL = "customer@example.com";

export async function addStaff(
  desk: Desk,
  role: Role,
  name = `Sample ${role}`,
): Promise<StaffActor> {
  const email = `${name.toLowerCase().replaceAll(" ", "-")}@example.com`;
  return staffActor(
    await desk.db.staff.create({
      data: { id: newId("stf"), email, name, role, createdAt: desk.clock.now() },
    }),
  );
}

/** In the API's format: one £50.00 kettle, delivered yesterday, refunded by hand. */
export function sampleOrder(changes: object = {}, now: Date = new Date()): Record<string, unknown> {
  return {
    id: `order-${randomUUID().slice(0, 8)}`,
    customer: { email: CUSTOMER_EMAIL, name: "Sample Customer" },
    currency: "GBP",
    status: "delivered",
    placed_at: later(now, -3 * DAY_MS).toISOString(),
    delivered_at: later(now, -DAY_MS).toISOString(),
    lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" }],
    paid: "50.00",
    ...changes,
  };
}

/** Stores `sampleOrder(changes)`. The same id again updates it. */
export async function addOrder(desk: Desk, changes: object = {}): Promise<Order> {
  const order = must(parseOrder(sampleOrder(changes, desk.clock.now())));
  must(await recordOrder(desk, order));
  return toOrder(await desk.db.order.findUniqueOrThrow({ where: { id: order.id } }));
}

/**
 * Asks as the order's customer would through the form: for all of it, as damaged, unless `changes`
 * say otherwise.
 */
export function askRefund(
  desk: Desk,
  order: Pick<Order, "id" | "customerId">,
  changes: Partial<RefundRequest> = {},
): ReturnType<typeof requestRefund> {
  const origin = { actor: customerActor(order.customerId), source: "guided" } as const;
  return desk.db.$transaction(async (tx) =>
    requestRefund(desk, tx, await currentSettings(tx), {
      customerId: order.customerId,
      orderId: order.id,
      reason: "damaged",
      origin,
      ...changes,
    }),
  );
}

export async function addRefund(...ask: Parameters<typeof askRefund>): Promise<Refund> {
  return must(await askRefund(...ask)).refund;
}

/** Asks as the order's customer would, in a conversation of its own. */
export function previewCancellation(
  desk: Desk,
  { id: orderId, customerId }: Pick<Order, "id" | "customerId">,
): Promise<Result<OrderChange>> {
  return desk.db.$transaction(async (tx) => {
    const chat = await tx.conversation.create({
      data: { id: newId("cnv"), customerId, title: "Cancel", createdAt: desk.clock.now() },
    });
    const run = { customerId, conversationId: chat.id };
    const asked = { orderId, wish: { kind: "cancel" }, run } as const;
    const preview = await previewChange(desk, tx, await currentSettings(tx), asked);
    return mapResult(preview, ({ change }) => change);
  });
}
