import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import type { correctionInput } from "@/lib/domain/input/correct-figure";
import { amountHint, displayMinor, parseAmount } from "@/lib/domain/money";
import { matchOutside } from "@/lib/domain/outside-refunds";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { outsideRefundsOf } from "./outside-refunds";
import { reviseOrder } from "./revise-order";

/**
 * A manager says what was really refunded outside the desk. It replaces what the shop said so far,
 * but cannot go below the payment provider's own record.
 */
export function correctRefundedElsewhere(
  desk: Desk,
  staff: StaffActor,
  { order_id: orderId, shown, amount, note }: z.infer<typeof correctionInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const order = await lockOrder(tx, orderId);
    if (!order) return noSuchOrder(orderId);
    const { currency, paidMinor, refundedElsewhereMinor: beforeMinor } = order;
    const show = (minor: bigint): string => displayMinor(minor, currency);
    const wrong = (why: string): Result<null> =>
      refuse("invalid", "invalid_amount", `amount: ${why}`);
    const amountMinor = parseAmount(amount, currency);
    if (amountMinor === null) return wrong(`must be ${amountHint(currency)}`);
    if (amountMinor > paidMinor) return wrong(`is more than the ${show(paidMinor)} that was paid`);
    if (parseAmount(shown, currency) !== beforeMinor)
      return refuse(
        "conflict",
        "stale_figure",
        `The figure is now ${show(beforeMinor)}. Look again before you correct it.`,
      );
    const { unmatched } = await outsideRefundsOf(tx, orderId);
    const atProvider = matchOutside(
      unmatched.filter(({ source }) => source === "provider"),
      [],
    );
    if (amountMinor < atProvider.elsewhereMinor)
      return wrong(
        `is less than the ${show(atProvider.elsewhereMinor)} in the payment provider's record`,
      );

    const at = desk.clock.now();
    await tx.outsideRefund.deleteMany({ where: { orderId, source: { not: "provider" } } });
    if (amountMinor > 0n)
      await tx.outsideRefund.create({
        data: { id: "settled", orderId, source: "settled", amountMinor, seenAt: at },
      });
    const detail = { refunded_outside: `${show(beforeMinor)} to ${show(amountMinor)}`, note };
    await audit(tx, { at, actor: staff, action: "order.corrected", subjectId: orderId, detail });
    await reviseOrder(desk, tx, order);
    return ok(null);
  });
}
