import type { Task, Tx } from "@/lib/db/types";
import { DAY_MS, later } from "@/lib/domain/clock";
import { displayMinor } from "@/lib/domain/money";
import { type Order, statusWord } from "@/lib/domain/order";
import { namedDates } from "@/lib/domain/order-dates";
import { reasonName } from "@/lib/domain/policy";
import { LIVE_STATUSES, type RefundStatus } from "@/lib/domain/refund-status";
import { linkedOrderIds } from "@/lib/orders/own-orders";
import { type CustomerNote, customerNotes } from "../orders/customer-notes";

const MAX_COUNTED = 1000;
const MAX_LISTED = 5;
const RECENT_DAYS = 90;

export interface OrderRecords {
  id: string;
  status: string;
  paid: string;
  refundedElsewhere: string | null;
  timeline: { what: string; at: string }[];
  otherRefunds: {
    id: string;
    reason: string;
    amount: string;
    status: RefundStatus;
    provider: string;
    settledAs: string | null;
    lapsed: boolean;
  }[];
}

/** The case's own refund is left out: it is the question, not evidence. */
export interface CustomerRecords {
  alwaysCheck: boolean;
  notes: CustomerNote[];
  orders: number;
  refundedOrders: number;
  recentRefunds: number;
  /** Not decided yet, and so in neither count. */
  waitingRequests: number;
  recentDays: number;
  /** For a case with no order of its own. */
  latestOrders: { id: string; status: string; paid: string }[];
}

export async function orderRecords(
  tx: Tx,
  order: Order,
  { refundId }: Task,
): Promise<OrderRecords> {
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const others = await tx.refund.findMany({
    where: { orderId: order.id, id: { not: refundId ?? "" } },
    orderBy: { createdAt: "desc" },
    take: MAX_LISTED,
  });
  return {
    id: order.id,
    status: statusWord(order),
    paid: show(order.paidMinor),
    refundedElsewhere:
      order.refundedElsewhereMinor > 0n ? show(order.refundedElsewhereMinor) : null,
    timeline: namedDates(order),
    otherRefunds: others.map(
      ({ id, reason, rule, amountMinor, status, provider, settledAs, lapsed }) => ({
        id,
        reason: reasonName({ reason, rule }),
        amount: show(amountMinor),
        status,
        provider,
        settledAs,
        lapsed,
      }),
    ),
  };
}

export async function customerRecords(
  tx: Tx,
  { customerId, refundId, orderId }: Task,
  now: Date,
): Promise<CustomerRecords> {
  const linked = await linkedOrderIds(tx, customerId);
  const [orders, live] = await Promise.all([
    tx.order.findMany({
      where: { OR: [{ customerId }, { id: { in: linked } }] },
      select: {
        id: true,
        status: true,
        paidMinor: true,
        currency: true,
        refundedElsewhereMinor: true,
      },
      orderBy: { placedAt: { sort: "desc", nulls: "last" } },
      take: MAX_COUNTED,
    }),
    tx.refund.findMany({
      where: { customerId, id: { not: refundId ?? "" }, status: { in: LIVE_STATUSES } },
      select: { orderId: true, createdAt: true, status: true },
      orderBy: { createdAt: "desc" },
      take: MAX_COUNTED,
    }),
  ]);
  const refunds = live.filter(({ status }) => status !== "pending");
  const refunded = new Set(refunds.map((refund) => refund.orderId));
  return {
    alwaysCheck: (await tx.customer.count({ where: { id: customerId, alwaysCheck: true } })) > 0,
    notes: await customerNotes(tx, customerId),
    orders: orders.length,
    refundedOrders: orders.filter(
      (order) => refunded.has(order.id) || order.refundedElsewhereMinor > 0n,
    ).length,
    recentRefunds: refunds.filter(({ createdAt }) => createdAt > later(now, -RECENT_DAYS * DAY_MS))
      .length,
    waitingRequests: live.length - refunds.length,
    recentDays: RECENT_DAYS,
    latestOrders: orders
      .slice(0, orderId ? 0 : MAX_LISTED)
      .map(({ id, status, paidMinor, currency }) => ({
        id,
        status,
        paid: displayMinor(paidMinor, currency),
      })),
  };
}
