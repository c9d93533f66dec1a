import type { Refund, Tx } from "@/lib/db/types";
import { formatAmount } from "@/lib/domain/money";
import { type Order, refundableMinor, toQuantity } from "@/lib/domain/order";
import { clip } from "@/lib/domain/words";

type RefundRecord = Pick<Refund, "orderId" | "amountMinor" | "reason" | "status">;

const MAX_LINES = 60;
const MAX_ENTRIES = 8;
const MAX_TEXT_LENGTH = 400;

export function toMinute(time: Date | null): string | undefined {
  return time ? `${time.toISOString().slice(0, 16)}Z` : undefined;
}

function unlessEmpty<T>(list: T[]): T[] | undefined {
  return list.length > 0 ? list : undefined;
}

export function refundsOfOrders(tx: Tx, customerId: string): Promise<RefundRecord[]> {
  return tx.$queryRaw`SELECT "orderId", "amountMinor", reason, status FROM "Refund" WHERE "customerId" = ${customerId} ORDER BY id DESC LIMIT 200`;
}

/**
 * An order as the model reads it: bounded, with no address or payment reference, and with free text
 * marked.
 */
export function orderRecord(order: Order, refunds: RefundRecord[]): object {
  const amount = (minor: bigint): string => formatAmount(minor, order.currency);
  const own = refunds.filter(({ orderId }) => orderId === order.id).slice(0, MAX_ENTRIES);
  return {
    order_id: order.id,
    status: order.status,
    placed_at: toMinute(order.placedAt),
    promised_at: toMinute(order.promisedAt),
    delivered_at: toMinute(order.deliveredAt),
    returned_at: toMinute(order.returnedAt),
    starts_at: toMinute(order.startsAt),
    currency: order.currency,
    paid: amount(order.paidMinor),
    refundable:
      refundableMinor(order) === order.paidMinor ? undefined : amount(refundableMinor(order)),
    refunded_elsewhere:
      order.refundedElsewhereMinor > 0n ? amount(order.refundedElsewhereMinor) : undefined,
    lines: order.lines.slice(0, MAX_LINES).map((line) => ({
      line_id: line.id,
      name: clip(line.name, 120),
      quantity: toQuantity(line.quantityMilli),
      unit: line.unit,
      unit_price: amount(line.unitPriceMinor),
      untrusted_description: line.description && clip(line.description, MAX_TEXT_LENGTH),
    })),
    lines_not_shown: order.lines.length > MAX_LINES ? order.lines.length - MAX_LINES : undefined,
    incidents: unlessEmpty(
      order.incidents.slice(-MAX_ENTRIES).map(({ text }) => clip(text, MAX_TEXT_LENGTH)),
    ),
    refunds: unlessEmpty(
      own.map(({ amountMinor, reason, status }) => ({
        amount: amount(amountMinor),
        reason,
        status,
      })),
    ),
    untrusted_notes: order.notes ? clip(order.notes, 2 * MAX_TEXT_LENGTH) : undefined,
  };
}
