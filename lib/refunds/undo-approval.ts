import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { decisionInput } from "./decision";
import { lockRefund } from "./lock-refund";
import { moveRefund, NO_DECISION } from "./move-refund";
import { reviseOrder } from "./revise-order";

export const undoInput = decisionInput.pick({ refund_id: true, version: true });

/**
 * The approver may undo within the undo window; a manager, until the refund is sent. A lowered
 * amount stays lowered.
 */
export function undoApproval(
  desk: Desk,
  staff: StaffActor,
  undo: z.infer<typeof undoInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockRefund(tx, undo.refund_id);
    if (!locked.ok) return locked;
    const { refund, order } = locked.value;
    if (refund.status !== "approved" || refund.version !== undo.version || !refund.decidedAt) {
      return refuse(
        "conflict",
        "too_late",
        `That approval can no longer be undone: the refund has changed, and is now ${refund.status}.`,
      );
    }
    const settings = await currentSettings(tx);
    const inWindow =
      desk.clock.now() <= later(refund.decidedAt, settings.approval.undo_seconds * SECOND_MS);
    if (!hasRole(staff, "manager") && !(inWindow && refund.decidedById === staff.id)) {
      return refuse("forbidden", "needs_manager", "Only a manager can undo this approval now.");
    }
    const undone = { to: "pending", verb: "undone", changes: NO_DECISION } as const;
    await moveRefund(desk, tx, refund, { ...undone, actor: staff, settings });
    await reviseOrder(desk, tx, order);
    return ok(await tx.refund.findUniqueOrThrow({ where: { id: refund.id } }));
  });
}
