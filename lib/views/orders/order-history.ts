import type {
  AuditEntry,
  Customer,
  LedgerEntry,
  OrderChange,
  Refund,
  Run,
  Tx,
} from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import type { OutsideRefund } from "@/lib/domain/outside-refunds";
import { toOrder } from "@/lib/orders/stored-order";
import { outsideRefundsOf } from "@/lib/refunds/outside-refunds";
import { type OrderEvent, orderEvents } from "./order-events";

export const MOST_SHOWN = 100;

export interface RefundHistory extends Refund {
  ledger: LedgerEntry[];
  audit: AuditEntry[];
  /** Its place in the inbox, while it waits there. */
  openCaseId: string | null;
}

export interface OrderHistory {
  order: Order;
  customer: Customer;
  linked: Customer[];
  events: OrderEvent[];
  refunds: RefundHistory[];
  changes: OrderChange[];
  /** Refunds in others' records, each with the part that is not one of the desk's own. */
  outside: (OutsideRefund & { countedMinor: bigint })[];
  /** Those in which something was asked for on this order. */
  conversations: { id: string; title: string; createdAt: Date }[];
  runs: Run[];
}

export async function orderHistory(tx: Tx, orderId: string): Promise<OrderHistory | null> {
  const row = await tx.order.findUnique({
    where: { id: orderId },
    include: {
      customer: true,
      links: { include: { customer: true }, orderBy: { createdAt: "asc" } },
    },
  });
  if (!row) return null;
  const latest = { orderBy: { id: "desc" }, take: MOST_SHOWN } as const;
  const refunds = await tx.refund.findMany({
    where: { orderId },
    include: { ledger: { orderBy: { seq: "asc" } } },
    ...latest,
  });
  const changes = await tx.orderChange.findMany({ where: { orderId }, ...latest });
  const cases = await tx.task.findMany({ where: { orderId }, ...latest });
  const audit = await tx.auditEntry.findMany({
    where: { subjectId: { in: [orderId, ...[...refunds, ...changes].map(({ id }) => id)] } },
    orderBy: { seq: "asc" },
  });
  const linked = (column: "conversationId" | "runId"): { id: { in: string[] } } => ({
    id: { in: [...refunds, ...changes, ...cases].flatMap((item) => item[column] ?? []) },
  });
  const order = toOrder(row);
  const { rows, unmatched } = await outsideRefundsOf(tx, orderId);
  return {
    order,
    customer: row.customer,
    linked: row.links.map(({ customer }) => customer),
    changes,
    outside: rows.map((one) => ({
      ...one,
      countedMinor: unmatched.find(({ id }) => id === one.id)?.amountMinor ?? 0n,
    })),
    events: orderEvents({ order, refunds, cases, audit }),
    refunds: refunds.map((refund) => ({
      ...refund,
      audit: audit.filter(({ subjectId }) => subjectId === refund.id),
      openCaseId:
        cases.find(({ refundId, closedAt }) => refundId === refund.id && !closedAt)?.caseId ?? null,
    })),
    conversations: await tx.conversation.findMany({
      where: {
        OR: [linked("conversationId"), { customerId: row.customerId, aboutOrderId: orderId }],
      },
      ...latest,
    }),
    runs: await tx.run.findMany({ where: linked("runId"), ...latest }),
  };
}
