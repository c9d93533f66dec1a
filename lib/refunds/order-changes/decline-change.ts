import type { OrderChange } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { customerActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";
import { moveChange, withChange } from "./change-row";
import { changeRefused, changeSaid } from "./describe-change";

export function declineChange(
  desk: Desk,
  customerId: string,
  changeId: string,
): Promise<Result<OrderChange>> {
  return withChange(desk, { id: changeId, customerId }, async (tx, change, _order, { shop }) => {
    if (change.status === "dropped") return ok(change);
    if (change.status !== "preview")
      return changeRefused("preview_ended", [changeSaid(change)], shop.time_zone);
    return ok(await moveChange(desk, tx, change, customerActor(customerId), { status: "dropped" }));
  });
}
