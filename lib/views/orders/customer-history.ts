import type { Customer, OrderChange, Refund, Run, Tx } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import type { Page } from "@/lib/domain/page";
import { ENGLISH } from "@/lib/domain/saying";
import { linkedOrderIds } from "@/lib/orders/own-orders";
import {
  type ConversationRow,
  conversationsOfCustomer,
  refundsOfCustomer,
} from "../chat/customer-lists";
import { type CustomerNote, customerNotes } from "./customer-notes";
import { ordersOfCustomer } from "./order-list";

const PAGE_SIZE = 10;

export interface CustomerTotals {
  orders: number;
  /** Orders with a refund that is approved, paid, or was made outside the desk. */
  refundedOrders: number;
  /** One amount for each currency. */
  paid: string[];
  refunded: string[];
}

export interface CustomerHistory {
  customer: Customer;
  totals: CustomerTotals;
  notes: CustomerNote[];
  linkedOrderIds: string[];
  orders: Page<Order>;
  refunds: Page<Refund>;
  conversations: Page<ConversationRow>;
  changes: OrderChange[];
  runs: Run[];
}

async function totalsOf(tx: Tx, customerId: string): Promise<CustomerTotals> {
  const rows = await tx.$queryRaw<
    { currency: string; orders: number; refundedOrders: number; paid: string; refunded: string }[]
  >`
    SELECT currency, count(*)::int AS orders, count(*)
      FILTER (WHERE "refundedElsewhereMinor" > 0 OR EXISTS (
        SELECT FROM "Refund" WHERE "orderId" = "Order".id
          AND status IN ('approved', 'paying', 'unknown', 'paid')))::int AS "refundedOrders",
      sum("paidMinor")::text AS paid, sum("deskMinor" + "refundedElsewhereMinor")::text AS refunded
    FROM "Order" WHERE "customerId" = ${customerId} GROUP BY currency ORDER BY currency`;
  return {
    orders: rows.reduce((total, row) => total + row.orders, 0),
    refundedOrders: rows.reduce((total, row) => total + row.refundedOrders, 0),
    paid: rows.map(({ paid, currency }) => displayMinor(BigInt(paid), currency)),
    refunded: rows.map(({ refunded, currency }) => displayMinor(BigInt(refunded), currency)),
  };
}

/** Each list has its own cursor. Changes and runs are only the latest. */
export async function customerHistory(
  tx: Tx,
  customerId: string,
  cursors: { orders?: string; refunds?: string; conversations?: string },
): Promise<CustomerHistory | null> {
  const customer = await tx.customer.findUnique({ where: { id: customerId } });
  if (!customer) return null;
  const latest = { orderBy: { createdAt: "desc" }, take: PAGE_SIZE } as const;
  return {
    customer,
    notes: await customerNotes(tx, customerId),
    linkedOrderIds: await linkedOrderIds(tx, customerId),
    totals: await totalsOf(tx, customerId),
    orders: await ordersOfCustomer(tx, customerId, { limit: PAGE_SIZE, cursor: cursors.orders }),
    refunds: await refundsOfCustomer(
      tx,
      customerId,
      { limit: PAGE_SIZE, cursor: cursors.refunds },
      (refund) => refund,
    ),
    conversations: await conversationsOfCustomer(
      tx,
      customerId,
      {
        limit: PAGE_SIZE,
        cursor: cursors.conversations,
      },
      ENGLISH,
    ),
    // Through the orders, because changes are indexed by order.
    changes: await tx.orderChange.findMany({ where: { order: { customerId } }, ...latest }),
    runs: await tx.run.findMany({ where: { customerId }, ...latest }),
  };
}
