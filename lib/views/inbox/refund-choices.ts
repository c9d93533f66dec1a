import type { Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { type Money, toMoney } from "@/lib/domain/money";
import { isHourly, refundableMinor, toQuantity } from "@/lib/domain/order";
import { ok, type Result } from "@/lib/domain/result";
import { noSuchOrder, toOrder } from "@/lib/orders/stored-order";

/** What the form that starts a refund offers. */
export interface RefundChoices {
  left: Money;
  lines: { id: string; name: string; quantity: number; hourly: boolean }[];
  rules: { reason: string; text: string }[];
}

export async function refundChoices(tx: Tx, orderId: string): Promise<Result<RefundChoices>> {
  const row = await tx.order.findUnique({ where: { id: orderId } });
  if (!row) return noSuchOrder(orderId);
  const order = toOrder(row);
  const { policy } = await currentSettings(tx);
  return ok({
    left: toMoney(refundableMinor(order), order.currency),
    lines: order.lines.map((line) => ({
      id: line.id,
      name: line.name,
      quantity: toQuantity(line.quantityMilli),
      hourly: isHourly(line),
    })),
    rules: policy.rules.map(({ reason, text }) => ({ reason, text })),
  });
}
