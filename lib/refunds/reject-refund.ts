import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { decisionInput, lockPending } from "./decision";
import { moveRefund } from "./move-refund";
import { reviseOrder } from "./revise-order";

/** The customer reads `note`. */
export const rejectionInput = decisionInput.extend({ note: freeText(1000) });

export function rejectRefund(
  desk: Desk,
  staff: StaffActor,
  rejection: z.infer<typeof rejectionInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockPending(tx, rejection);
    if (!locked.ok) return locked;
    const changes = {
      decidedById: staff.id,
      decidedAt: desk.clock.now(),
      decisionNote: rejection.note,
      lookMs: rejection.look_ms,
    };
    const { refund, order } = locked.value;
    const rejected = await moveRefund(desk, tx, refund, {
      to: "rejected",
      actor: staff,
      changes,
      detail: { note: rejection.note },
    });
    await reviseOrder(desk, tx, order);
    return ok(rejected);
  });
}
