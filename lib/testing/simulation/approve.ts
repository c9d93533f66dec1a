import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { screenOf } from "./receipts";
import type { World } from "./world";

/** Approves the refund as it was on screen, and keeps a note of what that showed. */
export async function approve(
  world: World,
  desk: Desk,
  staff: StaffActor,
  refund: Refund,
  amount: string | null = null,
): Promise<void> {
  const { id, version } = refund;
  const screen = screenOf(world, refund);
  const answer = await approveRefund(desk, staff, { refund_id: id, version, amount });
  if (!answer.ok) return;
  const { amountMinor, status } = answer.value;
  const earlier = world.approvals.get(id) ?? [];
  // One that was approved before has come back to staff, and starts afresh.
  const standing = earlier.at(-1)?.final ? [] : earlier;
  world.approvals.set(id, [
    ...standing,
    { staff, amountMinor, final: status === "approved", screen },
  ]);
}
