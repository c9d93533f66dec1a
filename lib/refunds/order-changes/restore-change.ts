import type { OrderChange, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import { customerActor } from "@/lib/domain/actor";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { handOver } from "@/lib/threads/hand-over";
import { closeCase } from "@/lib/threads/open-case";
import { postMessage } from "@/lib/threads/post-message";
import { applyState, isIn, stateAfter, stateBefore } from "./apply-change";
import { withdrawCancellationRefunds } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";

function tooLate(why: string): Refusal {
  return refuse(
    "conflict",
    "cannot_restore",
    `This can no longer be restored: ${why}. You can ask for a person.`,
  );
}

/** Staff made the change by hand in the shop's system, so they have to undo it there. */
async function askStaffToUndo(
  tx: Tx,
  { conversationId, customerId, orderId }: OrderChange,
  now: Date,
): Promise<void> {
  await handOver(tx, {
    conversationId,
    customerId,
    summary: `The customer took back the change to order ${orderId}: undo it in the shop's system.`,
    openedAt: now,
  });
  await postMessage(tx, {
    conversationId,
    author: "desk",
    text: `Our staff have been asked to put order ${orderId} back as it was.`,
    createdAt: now,
  });
}

/** Takes a confirmed change back, within the stated time and until its refund is approved. */
export function restoreChange(
  desk: Desk,
  customerId: string,
  changeId: string,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, change, order) => {
    const now = desk.clock.now();
    const actor = customerActor(customerId);
    if (change.status === "restored") return ok(change);
    if (change.status === "preview" || change.status === "dropped")
      return refuse("conflict", "nothing_to_restore", "That change was never made.");
    if (!change.restorableUntil || now > change.restorableUntil)
      return tooLate("the time for that has passed");
    if (change.status === "done" && !isIn(order, stateAfter(change)))
      return tooLate("the order has changed again");
    if (!(await withdrawCancellationRefunds(desk, tx, change, actor)))
      return tooLate("its refund has been approved");
    if (change.status === "requested")
      await closeCase(tx, {
        kind: "order_change",
        subjectId: change.id,
        outcome: "restored",
        closedById: null,
        closedAt: now,
      });
    else {
      const settings = await currentSettings(tx);
      await applyState(desk, tx, settings, change, order, stateBefore(change));
      if (!shopIsConnected(settings)) await askStaffToUndo(tx, change, now);
    }
    return ok(await moveChange(desk, tx, change, actor, { status: "restored" }));
  });
}
