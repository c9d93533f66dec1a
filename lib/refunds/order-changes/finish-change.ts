import { z } from "zod";
import type { OrderChange } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { closeCase } from "@/lib/threads/open-case";
import { postMessage } from "@/lib/threads/post-message";
import { applyState, stateAfter } from "./apply-change";
import { requestPromisedRefund, withdrawCancellationRefunds } from "./cancellation-refund";
import { moveChange, withChange } from "./change-row";
import { changeSentence } from "./describe-change";

export const finishChangeInput = z.object({ change_id: id, made: z.boolean() });

/** Staff say whether they made a requested change in the shop's own system. */
export function finishChange(
  desk: Desk,
  staff: StaffActor,
  { change_id, made }: z.infer<typeof finishChangeInput>,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: change_id }, async (tx, change, order) => {
    if (change.status !== "requested")
      return refuse("conflict", "already_decided", changeSentence(change));
    if (!made && !(await withdrawCancellationRefunds(desk, tx, change, staff))) {
      return refuse(
        "conflict",
        "refund_approved",
        "The refund for this cancellation is already approved. Undo that first, or cancel the order.",
      );
    }
    const settings = await currentSettings(tx);
    const now = desk.clock.now();
    const after = made
      ? await applyState(desk, tx, settings, change, order, stateAfter(change))
      : null;
    const refundId = after
      ? await requestPromisedRefund(desk, tx, settings, change, after)
      : change.refundId;
    const finished = await moveChange(desk, tx, change, staff, {
      status: made ? "done" : "dropped",
      refundId,
    });
    await closeCase(tx, {
      kind: "order_change",
      subjectId: change.id,
      outcome: made ? "done" : "not_made",
      closedById: staff.id,
      closedAt: now,
    });
    const text = changeSentence(finished);
    await postMessage(tx, {
      conversationId: change.conversationId,
      author: "desk",
      text,
      createdAt: now,
    });
    await mailCustomer(desk, tx, change.customerId, {
      key: `change:${change.id}`,
      subject: `${settings.shop.name}: your order ${order.id}`,
      text,
    });
    return ok(finished);
  });
}
