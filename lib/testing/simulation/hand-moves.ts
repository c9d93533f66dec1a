import { isDeepStrictEqual } from "node:util";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { markPaid } from "@/lib/refunds/mark-paid";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { approve } from "./approve";
import {
  knowableNow,
  type Receipt,
  receivedOn,
  type Screen,
  screenOf,
  screensOf,
} from "./receipts";
import { pounds } from "./shop";
import { importLatest } from "./shop-moves";
import { startTask, type World } from "./world";

/** Staff remember that they have sent this money: they neither send it again nor turn it down. */
export function transferFor({ receipts }: World, id: string): Receipt | undefined {
  return receipts.find(({ refundId, atStripe }) => refundId === id && !atStripe);
}

/** If it has gone back to staff since the money was sent, they approve it again first. */
export async function markTransfer(world: World, desk: Desk, transfer: Receipt): Promise<void> {
  const id = transfer.refundId ?? "";
  for (const staff of world.staff.slice(1)) {
    const reopened = await desk.db.refund.findFirst({ where: { id, status: "pending" } });
    if (reopened) await approve(world, desk, staff, reopened);
  }
  const marked = await markPaid(desk, world.staff[1] as StaffActor, {
    refund_id: id,
    reference: "Bank transfer",
    amount: pounds(transfer.amountMinor),
  });
  if (marked.ok) world.unmarked.delete(transfer);
}

export function staffMarkPaid(world: World): void {
  const transfer = world.random.pick([...world.unmarked]);
  if (transfer) startTask(world, "mark paid", (desk) => markTransfer(world, desk, transfer));
}

/**
 * The desk asks whether a refund in the shop's records is this one. Staff look, and say. One that
 * the desk had counted before the request is not the one that it asks about.
 */
async function checkInShop(world: World, refund: Refund, { goods }: Screen): Promise<void> {
  const { id, version, orderId, amountMinor, createdAt } = refund;
  const since = receivedOn(world, orderId).filter(
    ({ importedAt = createdAt }) => importedAt >= createdAt,
  );
  const same = since.find(
    (made) =>
      !made.refundId && made.amountMinor === amountMinor && isDeepStrictEqual(made.goods, goods),
  );
  world.story.push(`Shop: the refund that the desk saw is ${same ? "this" : "another"} one`);
  if (same) {
    same.refundId = id;
    world.unmarked.add(same);
    return markTransfer(world, world.desk, same);
  }
  must(await undoApproval(world.desk, world.staff[1] as StaffActor, { refund_id: id, version }));
  world.approvals.delete(id);
}

/** The money goes first. The shop's next export may reach the desk before staff mark it paid. */
export async function staffTransfer(world: World): Promise<void> {
  const { desk, random, scheduler, shop } = world;
  if (shop.sales.every(({ reference }) => reference)) return;
  await scheduler.run();
  const waiting = await desk.db.refund.findMany({
    where: { status: "approved", provider: "manual" },
    orderBy: { id: "asc" },
  });
  const refund = random.pick(waiting.filter(({ id }) => !transferFor(world, id)));
  if (!refund) return;
  const screen = screenOf(world, refund);
  if (refund.statusDetail?.includes("do not pay it again"))
    return checkInShop(world, refund, screen);
  const transfer = {
    orderId: refund.orderId,
    amountMinor: refund.amountMinor,
    goods: screen.goods,
    refundId: refund.id,
    screens: [screen, ...screensOf(world, refund.id)],
    knowable: knowableNow(world, "hand"),
  };
  world.receipts.push(transfer);
  world.unmarked.add(transfer);
  world.story.push(`Bank: ${pounds(refund.amountMinor)} is sent for ${refund.orderId}`);
  if (random.chance(50))
    importLatest(
      world,
      shop.sales.find(({ id }) => id === refund.orderId),
    );
  if (random.chance(60)) staffMarkPaid(world);
}
