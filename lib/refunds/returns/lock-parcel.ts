import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { lockOrder } from "@/lib/orders/stored-order";
import { type Parcel, parcelOf } from "./parcel";

const NO_SUCH_RETURN: Refusal = refuse("not_found", "return_not_found", "There is no such return.");

/** Takes the order's lock, which every change to a return holds. */
export async function lockParcel(
  desk: Desk,
  tx: Tx,
  returnId: string,
): Promise<Result<{ parcel: Parcel; settings: Settings }>> {
  const found = await tx.return.findUnique({ where: { id: returnId } });
  if (!found) return NO_SUCH_RETURN;
  await lockOrder(tx, found.orderId);
  const settings = await currentSettings(tx);
  return ok({ parcel: await parcelOf(desk, tx, settings, returnId), settings });
}
