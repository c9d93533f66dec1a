import type { Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { askableLines } from "@/lib/domain/claims";
import { type Money, toMoney } from "@/lib/domain/money";
import { isHourly, refundableMinor, toQuantity } from "@/lib/domain/order";
import { reasonName } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { rulesOnOffer } from "@/lib/domain/rights";
import { noSuchOrder, toOrder } from "@/lib/orders/stored-order";

/** What the form that starts a refund offers. */
export interface RefundChoices {
  left: Money;
  lines: { id: string; name: string; quantity: number; hourly: boolean }[];
  rules: { reason: string; name: string; text: string }[];
}

export async function refundChoices(tx: Tx, orderId: string): Promise<Result<RefundChoices>> {
  const row = await tx.order.findUnique({ where: { id: orderId } });
  if (!row) return noSuchOrder(orderId);
  const order = toOrder(row);
  const settings = await currentSettings(tx);
  return ok({
    left: toMoney(refundableMinor(order), order.currency),
    lines: askableLines(order).map((line) => ({
      id: line.id,
      name: line.name,
      quantity: toQuantity(line.quantityMilli),
      hourly: isHourly(line),
    })),
    rules: rulesOnOffer(settings, order).map((rule) => ({
      reason: rule.reason,
      name: reasonName(rule),
      text: rule.text,
    })),
  });
}
