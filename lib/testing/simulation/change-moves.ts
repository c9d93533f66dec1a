import { newId } from "@/lib/db/ids";
import type { ChangeStatus, OrderChange } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { finishChange } from "@/lib/refunds/order-changes/finish-change";
import { previewChange } from "@/lib/refunds/order-changes/preview-change";
import { restoreChange } from "@/lib/refunds/order-changes/restore-change";
import type { Sale } from "./shop";
import { anySale, importLatest } from "./shop-moves";
import { startTask, type World } from "./world";

export function customerCancels(world: World): void {
  const { id: orderId, status } = anySale(world);
  if (status === "delivered") return;
  startTask(world, `cancel ${orderId}`, async (desk) => {
    const preview = await desk.db.$transaction(async (tx) => {
      const { customerId } = await tx.order.findUniqueOrThrow({ where: { id: orderId } });
      const chat = await tx.conversation.create({
        data: { id: newId("cnv"), customerId, title: "Cancel", createdAt: desk.clock.now() },
      });
      const run = { id: newId("run"), customerId, conversationId: chat.id };
      const wish = { kind: "cancel" } as const;
      return previewChange(desk, tx, await currentSettings(tx), { orderId, wish, run });
    });
    if (preview.ok)
      await confirmChange(desk, preview.value.change.customerId, preview.value.change.id);
  });
}

function onChange(
  world: World,
  name: string,
  statuses: ChangeStatus[],
  act: (desk: Desk, change: OrderChange, sale: Sale) => Promise<unknown>,
): void {
  startTask(world, name, async (desk) => {
    const changes = await desk.db.orderChange.findMany({
      where: { status: { in: statuses } },
      orderBy: { id: "asc" },
    });
    const change = world.random.pick(changes);
    const sale = world.shop.sales.find(({ id }) => id === change?.orderId);
    if (change && sale) await act(desk, change, sale);
  });
}

/** Staff cancel it in the shop, and say so a little later: even if it has left by then. */
export function staffFinish(world: World): void {
  onChange(world, "finish a cancellation", ["requested"], (desk, { id }, sale) => {
    const made = world.random.chance(80);
    if (made && sale.status === "placed") sale.status = "cancelled";
    return finishChange(desk, world.staff[1] as StaffActor, { change_id: id, made });
  });
}

export function customerRestores(world: World): void {
  onChange(world, "restore", ["requested", "done"], async (desk, { id, customerId }, sale) => {
    const restored = await restoreChange(desk, customerId, id);
    if (restored.ok && sale.status === "cancelled") sale.status = "placed";
  });
}

/** The shop cancels an order itself, or delivers it: even one that was cancelled. */
export function shopActs(world: World): void {
  const sale = anySale(world);
  if (sale.status === "delivered") return;
  sale.status = world.random.chance(70) ? "delivered" : "cancelled";
  world.story.push(`Shop: ${sale.id} is ${sale.status}`);
  importLatest(world, sale);
}
