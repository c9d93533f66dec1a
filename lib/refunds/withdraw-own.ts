import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { type decisionInput, lockPending } from "./decision";
import { moveRefund } from "./move-refund";
import { reviseOrder } from "./revise-order";

/** Takes back a refund that staff started by mistake. The customer never asked, so is not told. */
export function withdrawOwn(
  desk: Desk,
  staff: StaffActor,
  decision: z.infer<typeof decisionInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockPending(tx, decision);
    if (!locked.ok) return locked;
    const { refund, order } = locked.value;
    if (refund.source !== "staff" || refund.replacesId)
      return refuse(
        "conflict",
        "customer_asked",
        "The customer asked for this refund, so reject it, with a reason.",
      );
    const changes = { statusDetail: "Staff started it by mistake." };
    const withdrawn = await moveRefund(desk, tx, refund, {
      to: "withdrawn",
      actor: staff,
      changes,
      quietly: true,
    });
    await reviseOrder(desk, tx, order);
    return ok(withdrawn);
  });
}
