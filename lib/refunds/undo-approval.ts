import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { decisionInput } from "./decision";
import { lockRefund } from "./lock-refund";
import { takeBackApproval } from "./take-back";

export const undoInput = decisionInput.pick({ refund_id: true, version: true });

/** The approver may undo within the undo window; a manager, until the refund is sent. */
export function undoApproval(
  desk: Desk,
  staff: StaffActor,
  undo: z.infer<typeof undoInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockRefund(tx, undo.refund_id);
    if (!locked.ok) return locked;
    const { refund } = locked.value;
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
    await takeBackApproval(desk, tx, refund.id, { actor: staff, verb: "undone" });
    return ok(await tx.refund.findUniqueOrThrow({ where: { id: refund.id } }));
  });
}
