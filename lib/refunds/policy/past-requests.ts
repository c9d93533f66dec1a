import { z } from "zod";
import type { Claim, Refund, Task, Tx } from "@/lib/db/types";
import type { Item } from "@/lib/domain/assess";
import { items } from "@/lib/domain/input/fields";
import { type Order, toMilli } from "@/lib/domain/order";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { toOrder } from "@/lib/orders/stored-order";
import { USES_PAYMENT } from "../fit-holds";
import { askedItems, itemsOf } from "../refund-json";

export const MAX_REPLAYED = 1000;

export type RefundWithClaims = Refund & { claims: Claim[] };

export interface PastRequest {
  id: string;
  askedAt: Date;
  /** Null means all of the order. */
  items: Item[] | null;
  additional: boolean;
  /** What came of it in fact. */
  ended: RefundStatus | "declined";
}

/**
 * One order's requests for a reason, oldest first, with the live refunds on it that are not among
 * them.
 */
export interface OrderHistory {
  order: Order;
  requests: PastRequest[];
  otherRefunds: RefundWithClaims[];
}

type Found = PastRequest & { orderId: string };

const declinedRequest = z.object({ items: items.nullable() });

function fromRefund(refund: RefundWithClaims): Found {
  const asked = askedItems(refund);
  return {
    id: refund.id,
    orderId: refund.orderId,
    askedAt: refund.createdAt,
    items: asked === undefined ? itemsOf(refund) : asked,
    additional: refund.claims.some((claim) => claim.fromMilli > 0),
    ended: refund.status,
  };
}

function fromDeclined({ id, orderId, openedAt, request }: Task): Found[] {
  const asked = declinedRequest.safeParse(request);
  return orderId && asked.success
    ? [
        {
          id,
          orderId,
          askedAt: openedAt,
          items: asked.data.items,
          additional: false,
          ended: "declined",
        },
      ]
    : [];
}

/**
 * An older refund's row lists its items even when the customer asked for the whole order, where an
 * exclusion only lowers the amount.
 */
function asAsked(request: PastRequest, order: Order): PastRequest {
  const everyLine = order.lines.every((line) =>
    request.items?.some(
      (item) => item.line_id === line.id && toMilli(item.quantity) === line.quantityMilli,
    ),
  );
  return request.ended !== "declined" && (everyLine || request.items?.length === 0)
    ? { ...request, items: null }
    : request;
}

/**
 * The latest requests for a reason, refunds and declined ones alike. `more` is true when older ones
 * were left out.
 */
export async function pastRequests(
  tx: Tx,
  reason: string,
): Promise<{ histories: OrderHistory[]; more: boolean }> {
  const take = MAX_REPLAYED + 1;
  const refunds = await tx.refund.findMany({
    where: { reason, replacesId: null },
    include: { claims: true },
    orderBy: { createdAt: "desc" },
    take,
  });
  const declined = await tx.task.findMany({
    where: { kind: "declined", request: { path: ["reason"], equals: reason } },
    orderBy: { openedAt: "desc" },
    take,
  });
  const found = [...declined.flatMap(fromDeclined), ...refunds.map(fromRefund)].sort(
    (a, b) => a.askedAt.getTime() - b.askedAt.getTime() || a.id.localeCompare(b.id),
  );
  const latest = found.slice(-MAX_REPLAYED);
  const replayed = new Set(latest.map(({ id }) => id));
  const orders = await tx.order.findMany({
    where: { id: { in: [...new Set(latest.map(({ orderId }) => orderId))] } },
    include: {
      refunds: {
        where: USES_PAYMENT,
        include: { claims: true },
      },
    },
  });
  const histories = orders.map(({ refunds: live, ...row }) => {
    const order = toOrder(row);
    const requests = latest
      .filter(({ orderId }) => orderId === order.id)
      .map((request) => asAsked(request, order));
    return { order, requests, otherRefunds: live.filter(({ id }) => !replayed.has(id)) };
  });
  return { histories, more: found.length > MAX_REPLAYED };
}
