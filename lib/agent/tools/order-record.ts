import type { Refund, Tx } from "@/lib/db/types";
import { SHIPPING_LINE_ID, shippingLine } from "@/lib/domain/claims";
import { formatAmount } from "@/lib/domain/money";
import {
  type DateField,
  type Order,
  refundableMinor,
  statusWord,
  toQuantity,
} from "@/lib/domain/order";
import { isKnownByDay } from "@/lib/domain/order-dates";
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
  const date = (field: DateField): string | undefined =>
    toMinute(order[field])?.slice(0, isKnownByDay(order, field) ? 10 : undefined);
  const shippingMinor = shippingLine(order).shareMinor;
  const own = refunds.filter(({ orderId }) => orderId === order.id).slice(0, MAX_ENTRIES);
  return {
    order_id: order.id,
    status: statusWord(order),
    placed_at: date("placedAt"),
    promised_at: date("promisedAt"),
    shipped_at: date("shippedAt") ?? (order.known.dispatchOnly ? date("deliveredAt") : undefined),
    delivered_at: order.known.dispatchOnly ? undefined : date("deliveredAt"),
    returned_at: date("returnedAt"),
    starts_at: date("startsAt"),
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
    shipping:
      shippingMinor > 0n ? { line_id: SHIPPING_LINE_ID, paid: amount(shippingMinor) } : undefined,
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
