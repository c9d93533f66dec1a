import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Order } from "@/lib/domain/order";
import { judgementOf } from "@/lib/domain/policy";
import { factsFor } from "../circumstances";
import { judgementColumns } from "../create-refund";
import { liveClaims } from "../stored-claims";
import { firstAskedAt } from "./replaced";

/**
 * Staff may pay a failed payout by hand with no new approval, so its case has to show today's
 * facts. The caller holds the order's lock.
 */
export async function reviewFailed(desk: Desk, tx: Tx, order: Order): Promise<void> {
  const owed = await tx.refund.findMany({
    where: { orderId: order.id, status: "failed", replacedAt: null, apart: false },
    include: { claims: true },
  });
  if (owed.length === 0) return;
  const { time_zone: timeZone } = (await currentSettings(tx)).shop;
  const others = await liveClaims(tx, order.id);
  for (const { claims, ...refund } of owed) {
    const moment = { askedAt: await firstAskedAt(tx, refund), now: desk.clock.now(), timeZone };
    const facts = await factsFor(tx, order, refund, { moment, claims, others });
    await tx.refund.update({
      where: { id: refund.id },
      data: judgementColumns(judgementOf(facts)),
    });
  }
}
