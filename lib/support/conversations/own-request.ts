import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { stateSaid } from "@/lib/domain/refund-status";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { refuseSaying, saying, saysOf } from "@/lib/domain/saying";
import { lockRefund } from "@/lib/refunds/lock-refund";
import { moveRefund } from "@/lib/refunds/move-refund";
import { type RefundRequest, requestRefund } from "@/lib/refunds/request-refund";
import { arrivalsOf } from "@/lib/refunds/returns/goods";
import { reviseOrder } from "@/lib/refunds/revise-order";
import { liveClaims } from "@/lib/refunds/stored-claims";

const NO_SUCH_REQUEST = refuse("not_found", "refund_not_found", "There is no such request.");

/**
 * What staff offered is not the customer's to change, and a cancellation's refund goes only with
 * the cancellation.
 */
export function isCustomersToChange(refund: Refund): boolean {
  // Nor are goods that the shop already has, which a new request would ask for again.
  return isOwnRequest(refund) && arrivalsOf(refund).length === 0;
}

export function isOwnRequest({ status, source, replacesId }: Refund): boolean {
  return status === "pending" && !replacesId && source !== "staff" && source !== "cancellation";
}

export async function lockWaiting(
  tx: Tx,
  customerId: string,
  refundId: string,
  mayChange = isCustomersToChange,
): Promise<Result<{ refund: Refund; order: Order }>> {
  const locked = await lockRefund(tx, refundId);
  if (!locked.ok || locked.value.refund.customerId !== customerId) return NO_SUCH_REQUEST;
  const { refund } = locked.value;
  if (mayChange(refund)) return locked;
  return refund.status === "pending"
    ? refuseSaying("conflict", "not_yours_to_change", saying("form.not_yours"))
    : refuseSaying(
        "conflict",
        "already_decided",
        saying("form.already_decided", { state: stateSaid(refund.status) }),
      );
}

export function withdrawRequest(
  desk: Desk,
  customerId: string,
  refundId: string,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockWaiting(tx, customerId, refundId);
    if (!locked.ok) return locked;
    await moveRefund(desk, tx, locked.value.refund, {
      to: "withdrawn",
      actor: customerActor(customerId),
      changes: { statusDetail: "The customer withdrew it." },
    });
    await reviseOrder(desk, tx, locked.value.order);
    return ok(null);
  });
}

/** A request that stood beside another on the same item was for further units, and still is. */
async function standsBesideAnother(tx: Tx, { id, orderId }: Refund): Promise<boolean> {
  const live = await liveClaims(tx, orderId);
  const own = live.filter(({ refundId }) => refundId === id);
  return live.some(
    (other) =>
      other.refundId !== id &&
      own.some(
        ({ lineId, fromMilli, toMilli }) =>
          lineId === other.lineId && (other.toMilli <= fromMilli || toMilli <= other.fromMilli),
      ),
  );
}

const IN_ANOTHER = refuseSaying("conflict", "partial_overlap", saying("form.in_another"));

function stillStands(refusal: Refusal): Refusal {
  const why = refusal.code === IN_ANOTHER.code ? IN_ANOTHER : refusal;
  return refuseSaying(refusal.kind, refusal.code, [...saysOf(why), saying("form.still_stands")]);
}

/**
 * Puts a new request in a waiting one's place: in its case, and at its place in the queue. If the
 * new one is refused, nothing has changed.
 */
export async function correctRequest(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  refundId: string,
  request: RefundRequest,
): Promise<Result<Refund>> {
  const locked = await lockWaiting(tx, request.customerId, refundId);
  if (!locked.ok) return locked;
  const { refund, order } = locked.value;
  if (order.id !== request.orderId) return NO_SUCH_REQUEST;
  const { case: found, openedAt } = await tx.task.findFirstOrThrow({
    where: { kind: "refund", subjectId: refundId, closedAt: null },
    include: { case: true },
  });
  const additional = await standsBesideAnother(tx, refund);
  const words = new Set([refund.customerWords, request.origin.customerWords].filter(Boolean));

  await tx.$executeRaw`SAVEPOINT correction`;
  await moveRefund(desk, tx, refund, {
    to: "withdrawn",
    verb: "corrected",
    actor: request.origin.actor,
    changes: { statusDetail: "The customer changed it to a new request." },
    quietly: true,
    settings,
  });
  await reviseOrder(desk, tx, order);
  const requested = await requestRefund(desk, tx, settings, {
    ...request,
    additional,
    noticeAt: refund.noticeAt,
    origin: {
      ...request.origin,
      caseId: found.id,
      unverified: refund.unverified,
      customerWords: [...words].join("\n\n") || undefined,
    },
  });
  if (!requested.ok || requested.value.repeat) {
    await tx.$executeRaw`ROLLBACK TO SAVEPOINT correction`;
    return stillStands(requested.ok ? IN_ANOTHER : requested);
  }
  // Naming "closedAt" makes the case follow its task.
  await tx.task.updateMany({
    where: { kind: "refund", subjectId: requested.value.refund.id, closedAt: null },
    data: { openedAt, closedAt: null },
  });
  await tx.case.update({ where: { id: found.id }, data: { withStaff: found.withStaff } });
  return ok(requested.value.refund);
}
