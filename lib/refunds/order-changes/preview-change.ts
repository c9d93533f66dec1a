import { newId } from "@/lib/db/ids";
import type { OrderChange, Run, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { assistantActor, customerActor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { isSameState } from "@/lib/domain/order";
import { ok, type Refusal, type Result } from "@/lib/domain/result";
import { refuseSaying, type Saying, saying } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { cancellationWorth } from "./cancellation-refund";
import { auditChange, moveChange } from "./change-row";
import { stateBefore } from "./change-states";
import { changeRefused, changeSaid } from "./describe-change";

export type WantedChange =
  { kind: "cancel"; startsAt?: undefined } | { kind: "move"; startsAt: Date };

interface Asked {
  orderId: string;
  wish: WantedChange;
  /** With no id when the customer asked through the form. */
  run: Pick<Run, "customerId" | "conversationId"> & { id?: string };
}

export function whyNot(
  order: Order,
  { kind, startsAt }: WantedChange,
  now: Date,
  timeZone: string,
): Refusal | null {
  const no = (code: string, why: Saying): Refusal => changeRefused(code, [why], timeZone);
  const about = { order: order.id, kind, status: order.status };
  if (kind === "cancel" && order.status === "cancelled")
    return no("already_done", saying("cannot.cancelled", about));
  if (order.status !== "placed") return no("cannot_change", saying("cannot.status", about));
  if (order.startsAt && order.startsAt <= now)
    return no("cannot_change", saying("cannot.passed", about));
  if (kind === "cancel") return null;
  if (!order.startsAt) return no("cannot_change", saying("cannot.no_booking", about));
  if (order.startsAt.getTime() === startsAt.getTime()) {
    const time = { at: startsAt.toISOString() };
    return no("already_done", saying("cannot.same_time", { ...about, time }));
  }
  const time = { at: now.toISOString() };
  if (startsAt > now) return null;
  return { ...no("invalid_time", saying("cannot.past", { time })), kind: "invalid" };
}

function underWay(change: OrderChange, timeZone: string): Refusal {
  return changeRefused("cannot_change", [changeSaid(change)], timeZone);
}

/**
 * Stores what a change would do, and changes nothing. An order has one live preview: a new one
 * replaces it.
 */
export async function previewChange(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { orderId, wish, run }: Asked,
): Promise<Result<{ change: OrderChange; repeat: boolean }>> {
  const order = await lockOrder(tx, orderId);
  if (!order || !(await mayAskAbout(tx, order, run.customerId))) return noSuchOrder(orderId);
  if (order.customerId !== run.customerId)
    return refuseSaying(
      "conflict",
      "cannot_change",
      saying("cannot.not_owner", { order: orderId }),
    );
  const { time_zone } = settings.shop;
  const live = await tx.orderChange.findFirst({
    where: { orderId, status: { in: ["preview", "requested", "restoring"] } },
    orderBy: { status: "desc" },
  });
  if (live?.status === "restoring") return underWay(live, time_zone);
  const refusal = whyNot(order, wish, desk.clock.now(), time_zone);
  if (refusal) return refusal;
  const actor = run.id ? assistantActor(run.id) : customerActor(run.customerId);
  const refundMinor =
    wish.kind === "cancel"
      ? await cancellationWorth(desk, tx, settings, { ...order, status: "cancelled" })
      : null;
  const sameWish =
    live?.kind === wish.kind && live.toStartsAt?.getTime() === wish.startsAt?.getTime();
  if (live?.status === "requested")
    return sameWish ? ok({ change: live, repeat: true }) : underWay(live, time_zone);
  if (live && sameWish && isSameState(order, stateBefore(live)) && live.refundMinor === refundMinor)
    return ok({ change: live, repeat: true });
  if (live) await moveChange(desk, tx, live, actor, { status: "dropped" });
  const change = await tx.orderChange.create({
    data: {
      id: newId("chg"),
      kind: wish.kind,
      status: "preview",
      orderId,
      customerId: run.customerId,
      conversationId: run.conversationId,
      runId: run.id,
      fromStatus: order.status,
      fromStartsAt: order.startsAt,
      toStartsAt: wish.startsAt,
      refundMinor,
      createdAt: desk.clock.now(),
    },
  });
  await auditChange(desk, tx, change, actor);
  return ok({ change, repeat: false });
}
