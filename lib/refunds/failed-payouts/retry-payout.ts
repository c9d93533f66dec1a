import { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { worthOfClaims } from "@/lib/domain/claims";
import { id } from "@/lib/domain/input/fields";
import { judgementOf } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { announceRefund } from "../announce";
import { factsFor } from "../circumstances";
import { judgementColumns } from "../create-refund";
import { NO_DECISION } from "../move-refund";
import { liveClaims } from "../stored-claims";
import { firstAskedAt } from "./replaced";
import { lockOwed, storeReplacement } from "./replacement";

export const retryInput = z.object({ refund_id: id });

/** The same items and amount, whatever the window, as a new refund that waits for approval. */
export function retryPayout(
  desk: Desk,
  staff: StaffActor,
  { refund_id }: z.infer<typeof retryInput>,
): Promise<Result<Refund>> {
  return desk.db.$transaction(async (tx) => {
    const owed = await lockOwed(tx, refund_id);
    if (!owed.ok) return owed;
    const { failed, order, claims } = owed.value;
    const settings = await currentSettings(tx);
    const timeZone = settings.shop.time_zone;
    const moment = { askedAt: await firstAskedAt(tx, failed), now: desk.clock.now(), timeZone };
    const others = await liveClaims(tx, order.id);
    // A part refund's amount may be one unit above its worth, by rounding.
    const worthMinor = worthOfClaims(order, claims);
    const isCheaper = worthMinor > 0n && worthMinor + 1n < failed.amountMinor;
    const why = isCheaper ? "It is lower, as the order's prices changed." : failed.statusDetail;
    const stored = await storeReplacement(desk, tx, owed.value, {
      staff,
      outcome: "replaced",
      changes: {
        ...NO_DECISION,
        status: "pending",
        amountMinor: isCheaper ? worthMinor : failed.amountMinor,
        source: "staff",
        provider: order.provider,
        statusDetail: `This tries a failed payout again. ${why ?? ""}`.trim(),
      },
    });
    const facts = await factsFor(tx, order, stored, { moment, claims, others });
    const data = judgementColumns(judgementOf(facts));
    const refund = await tx.refund.update({ where: { id: stored.id }, data });
    await announceRefund(desk, tx, { refund, from: null, actor: staff, settings });
    return ok(refund);
  });
}
