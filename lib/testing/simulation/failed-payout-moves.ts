import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { payByHand } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { retryPayout } from "@/lib/refunds/failed-payouts/retry-payout";
import { knowableNow, screenOf, screensOf } from "./receipts";
import { pounds } from "./shop";
import { startTask, type World } from "./world";

/** Any failed payout, also one that a colleague has dealt with since. */
function onFailed(
  world: World,
  name: string,
  act: (desk: Desk, staff: StaffActor, failed: Refund) => Promise<void>,
): void {
  const staff = world.random.pick(world.staff) as StaffActor;
  startTask(world, `${staff.role} ${name}`, async (desk) => {
    const failed = world.random.pick(
      await desk.db.refund.findMany({ where: { status: "failed" }, orderBy: { id: "asc" } }),
    );
    if (failed) await act(desk, staff, failed);
  });
}

export function staffRetry(world: World): void {
  onFailed(world, "retries", async (desk, staff, failed) => {
    const retried = await retryPayout(desk, staff, { refund_id: failed.id });
    if (retried.ok) world.meantFor.set(retried.value.id, screenOf(world, failed).goods);
  });
}

/** The money is sent only if the desk books it. */
export function staffPayInstead(world: World): void {
  const knowable = knowableNow(world, "hand");
  onFailed(world, "pays by hand instead", async (desk, staff, failed) => {
    const screen = screenOf(world, failed);
    const booked = await payByHand(desk, staff, { refund_id: failed.id, reference: "Transfer" });
    if (!booked.ok) return;
    world.receipts.push({
      orderId: failed.orderId,
      amountMinor: failed.amountMinor,
      goods: screen.goods,
      refundId: booked.value.id,
      screens: [screen, ...screensOf(world, failed.id)],
      knowable,
    });
    world.story.push(`Bank: ${pounds(failed.amountMinor)} is sent for ${failed.orderId} instead`);
  });
}
