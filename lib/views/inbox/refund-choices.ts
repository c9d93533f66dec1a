import type { Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { askableLines } from "@/lib/domain/claims";
import { displayMinor, type Money, toMoney } from "@/lib/domain/money";
import { isHourly, refundableMinor, toQuantity } from "@/lib/domain/order";
import { reasonName } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { linkedOrderIds } from "@/lib/orders/own-orders";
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
    rules: rulesOf(settings).map((rule) => ({
      reason: rule.reason,
      name: reasonName(rule),
      text: rule.text,
    })),
  });
}

const MAX_ORDERS = 100;
const MAX_NAMED_ITEMS = 3;

export interface OrderChoice {
  id: string;
  items: string;
  placedAt: string | null;
  left: string;
}

/** A customer's latest orders, to pick the one to refund. */
export async function orderChoices(tx: Tx, customerId: string): Promise<OrderChoice[]> {
  const rows = await tx.order.findMany({
    where: { OR: [{ customerId }, { id: { in: await linkedOrderIds(tx, customerId) } }] },
    orderBy: [{ placedAt: { sort: "desc", nulls: "last" } }, { id: "desc" }],
    take: MAX_ORDERS,
  });
  return rows.map(toOrder).map((order) => {
    const names = order.lines.slice(0, MAX_NAMED_ITEMS).map(({ name }) => name);
    const more = order.lines.length - names.length;
    return {
      id: order.id,
      items: names.join(", ") + (more > 0 ? ` and ${more} more` : ""),
      placedAt: order.placedAt?.toISOString() ?? null,
      left: displayMinor(refundableMinor(order), order.currency),
    };
  });
}
