import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import type { wishInput } from "@/lib/domain/input/returns";
import { ok, type Result } from "@/lib/domain/result";
import { SETTLEMENTS, type Settlement } from "@/lib/domain/returns";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { changeWish } from "@/lib/refunds/returns/wish";
import { isOwnRequest, lockWaiting } from "./own-request";

const FAULTS_OF_GOODS = ["damaged", "wrong_item", "not_received"];

/** What the shop offers, and what the customer has asked for in their own words. */
export function endingsOnOffer({ returns }: Settings, refund: Refund): Settlement[] {
  if (!isOwnRequest(refund)) return [];
  // There is no other size of a late delivery.
  const isSentBack = refund.returnId !== null || refund.keepsItem;
  const fits = {
    replacement: isSentBack || FAULTS_OF_GOODS.includes(refund.reason),
    exchange: isSentBack,
    store_credit: true,
  };
  return SETTLEMENTS.filter((as) => (returns[`offer_${as}`] && fits[as]) || refund.wish === as);
}

/** The click is the customer's consent, and is recorded as that. */
export function chooseEnding(
  desk: Desk,
  customerId: string,
  { refund_id, wish, note }: z.infer<typeof wishInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockWaiting(tx, customerId, refund_id, isOwnRequest);
    if (!locked.ok) return locked;
    const { refund } = locked.value;
    if (wish && !endingsOnOffer(await currentSettings(tx), refund).includes(wish))
      return refuseSaying("invalid", "not_offered", saying("wish.not_offered"));
    const chosen = wish && { kind: wish, note, consented: true };
    await changeWish(desk, tx, refund, customerActor(customerId), chosen);
    return ok(null);
  });
}
