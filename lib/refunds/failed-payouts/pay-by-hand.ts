import { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { id, text } from "@/lib/domain/input/fields";
import { must, ok, type Result } from "@/lib/domain/result";
import { approvedBefore, overRoleLimit } from "../approve-refund";
import { lockRefund } from "../lock-refund";
import { moveRefund } from "../move-refund";
import { reviseOrder } from "../revise-order";
import { lockOwed, storeReplacement } from "./replacement";

export const payByHandInput = z.object({ refund_id: id, reference: text(200) });

/** Books money that staff sent another way, under the approval that the failed payout had. */
export function payByHand(
  desk: Desk,
  staff: StaffActor,
  { refund_id, reference }: z.infer<typeof payByHandInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const owed = await lockOwed(tx, refund_id, reference);
    if (!owed.ok) return owed;
    const { failed, order } = owed.value;
    const settings = await currentSettings(tx);
    const totalMinor = failed.amountMinor + (await approvedBefore(tx, order, failed));
    const overLimit = overRoleLimit(staff, settings, totalMinor, failed.currency);
    if (overLimit) return overLimit;

    const approved = await storeReplacement(desk, tx, owed.value, {
      staff,
      outcome: "paid by hand",
      changes: { status: "approved", provider: "manual" },
    });
    const paid = await moveRefund(desk, tx, approved, {
      to: "paid",
      actor: staff,
      changes: { providerReference: reference },
      detail: { reference },
      settings,
    });
    await reviseOrder(desk, tx, must(await lockRefund(tx, paid.id)).order);
    return ok(paid);
  });
}
