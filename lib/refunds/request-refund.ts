import { fingerprint } from "@/lib/db/fingerprint";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Item } from "@/lib/domain/assess";
import { judgementOf } from "@/lib/domain/policy";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { openTask } from "@/lib/threads/tasks";
import { circumstances, doubtOfWording } from "./circumstances";
import { createRefund, type Origin } from "./create-refund";
import { changeWish, type WishedEnding } from "./returns/wish";
import { shippingAwaitsGoods } from "./shipping";
import { type Wish, weighRequest } from "./weigh-request";

export interface RefundRequest extends Wish {
  /** From the login or the staff token, never from a model. */
  customerId: string;
  orderId: string;
  /** On a repeat, it takes the place of the waiting request's. */
  wish?: WishedEnding | null;
  origin: Origin;
}

export interface Requested {
  refund: Refund;
  /** True when this wish was already on record, and nothing new was made. */
  repeat: boolean;
}

const DECLINES = ["not_due", "no_rule"];

/** Two people can share an order. Neither is shown the other's refund. */
const ASKED_BY_ANOTHER = refuseSaying(
  "conflict",
  "asked_by_another",
  saying("not_due.asked_by_another"),
);

function sorted(items: Item[]): Item[] {
  return items.toSorted((a, b) => a.line_id.localeCompare(b.line_id));
}

/** A "no" is kept, so that staff see a wrong one and a rule change can be replayed over it. */
async function decline(
  desk: Desk,
  tx: Tx,
  request: RefundRequest,
  refusal: Refusal,
): Promise<Refusal> {
  const { customerId, orderId, reason, items, origin } = request;
  if (!DECLINES.includes(refusal.code) || origin.source === "staff") return refusal;
  const { conversationId, runId, customerWords } = origin;
  const isLinked = (await tx.orderLink.count({ where: { orderId, customerId } })) > 0;
  const units = items?.length ? [fingerprint(sorted(items))] : [];
  await openTask(tx, {
    kind: "declined",
    subjectId: [reason, orderId, ...units, ...(isLinked ? [customerId] : [])].join(":"),
    summary: refusal.message,
    request: { reason, items: items?.length ? items : null },
    openedAt: desk.clock.now(),
    customerId,
    orderId,
    conversationId,
    runId,
    customerWords,
  });
  return refusal;
}

/**
 * Every way of asking for a refund under the policy ends here: the agent, the form, the API and
 * staff.
 */
export async function requestRefund(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  request: RefundRequest,
): Promise<Result<Requested>> {
  const order = await lockOrder(tx, request.orderId);
  const { customerId } = request;
  if (!order || !(await mayAskAbout(tx, order, customerId))) return noSuchOrder(request.orderId);
  const weighed = await weighRequest(desk, tx, settings, order, request);
  if (!weighed) {
    const reasons = rulesOf(settings)
      .map(({ reason }) => reason)
      .join(", ");
    return decline(
      desk,
      tx,
      request,
      refuse(
        "invalid",
        "no_rule",
        `No rule covers that reason. The policy's reasons are: ${reasons}.`,
      ),
    );
  }

  const { rule, assessment, noticeAt } = weighed;
  if (assessment.kind === "refused") return decline(desk, tx, request, assessment.refusal);
  if (assessment.kind === "repeat") {
    const refund = await tx.refund.findUniqueOrThrow({ where: { id: assessment.refundId } });
    const maySee = refund.customerId === customerId || request.origin.source === "staff";
    if (!maySee) return ASKED_BY_ANOTHER;
    const { wish, origin } = request;
    const isNews = wish && refund.status === "pending";
    return ok({
      refund: isNews ? await changeWish(desk, tx, refund, origin.actor, wish) : refund,
      repeat: true,
    });
  }

  const judgement = judgementOf([
    ...assessment.judgement.facts,
    ...(await shippingAwaitsGoods(tx, order, assessment.claims)),
    ...(await circumstances(tx, order, undefined, customerId)),
    ...doubtOfWording(request.origin),
  ]);
  const { origin, claimedMinor = null } = request;
  return ok({
    refund: await createRefund(desk, tx, settings, {
      ...assessment,
      judgement,
      order,
      customerId,
      rule,
      claimedMinor,
      noticeAt,
      wish: request.wish,
      asked: request.items?.length ? request.items : null,
      origin,
    }),
    repeat: false,
  });
}
