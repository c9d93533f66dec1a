import type { Refund, StoreCredit, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { orderAddress } from "@/lib/domain/address";
import { HOUR_MS } from "@/lib/domain/clock";
import { min } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import { type Order, refundableMinor } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import type { Payment, PayoutRequest } from "@/lib/providers/payouts";
import { isFormerCredit } from "@/lib/providers/payouts";
import type { ShopConnection } from "@/lib/providers/shop";
import { lockRefund } from "../lock-refund";
import { moveRefund, NO_DECISION } from "../move-refund";
import { overDailyCap } from "../payouts/daily-cap";
import { payoutAmong } from "../payouts/outside-refunds";
import { payoutLines } from "../payouts/payout-lines";
import { takeBackApproval } from "../take-back";
import { finishSettlement } from "./settle-refund";

/** After the key's life, and so after the last call that could have acted. */
const GIVE_UP_AFTER_MS = 25 * HOUR_MS;

interface Locked {
  refund: Refund;
  order: Order;
}

export function alertOfCredit(
  desk: Desk,
  tx: Tx,
  { id, amountMinor, currency, orderId }: Refund,
  { kind, what }: { kind: string; what: string },
): Promise<void> {
  return raiseAlert(desk, tx, {
    key: `${kind}:${id}`,
    kind,
    text: `${displayMinor(amountMinor, currency)} of store credit on order ${orderId} ${what}`,
    href: orderAddress(orderId),
  });
}

/** The customer has been told of it, so only a person can put it right. */
export async function alertOfLateFailure(desk: Desk, id: string): Promise<void> {
  // What failed may be credit that came before staff settled the request themselves.
  if (!(await desk.db.storeCredit.findUnique({ where: { refundId: id } }))) return;
  const issued = await desk.db.refund.findFirst({ where: { id, settledAt: { not: null } } });
  const what =
    "was issued, but the shop now reports it as failed. The customer was told that they have it: check their account there, and issue it yourself.";
  if (issued)
    await desk.db.$transaction((tx) =>
      alertOfCredit(desk, tx, issued, { kind: "credit_failed_late", what }),
    );
}

/** The request goes back to staff, who can pay it, or issue credit themselves. */
async function reopen(desk: Desk, tx: Tx, { refund, order }: Locked, cause: string): Promise<null> {
  const why = `The store credit was not issued. ${cause}`;
  const creditMinor = order.creditMinor - refund.amountMinor;
  const leftMinor = min(refund.amountMinor, refundableMinor({ ...order, creditMinor }));
  await tx.storeCredit.delete({ where: { refundId: refund.id } });
  await alertOfCredit(desk, tx, refund, {
    kind: "credit_failed",
    what: `was not issued. ${cause}`,
  });
  await moveRefund(desk, tx, refund, {
    to: leftMinor > 0n ? "pending" : "withdrawn",
    verb: "unsettled",
    actor: DESK,
    detail: { why },
    changes: {
      ...NO_DECISION,
      ...(leftMinor > 0n && { amountMinor: leftMinor }),
      settledAs: null,
      statusDetail: why,
    },
  });
  if (leftMinor > 0n)
    await takeBackApproval(desk, tx, refund.id, { actor: DESK, verb: "reviewed", why });
  return null;
}

async function obstacle(
  tx: Tx,
  { refund, order }: Locked,
  credit: StoreCredit,
  payment: Payment | null,
): Promise<string | null> {
  if (credit.refusal) return credit.refusal;
  if (!payment) return "The shop no longer shows this order in a form that the desk can read.";
  if (payment.disputed) return "The customer has disputed the payment with their bank.";
  // Credit goes to whoever is on the order in the shop, who may no longer be the one who asked.
  const skip = await tx.shopSkip.findUnique({ where: { reference: order.shopReference ?? "" } });
  if (skip) return `The order has changed in the shop, and the desk could not follow: ${skip.why}`;
  const since = { orderId: order.id, seenAt: { gt: refund.decidedAt ?? refund.createdAt } };
  const outside = await tx.outsideRefund.findFirst({ where: since });
  return (
    outside &&
    `${displayMinor(outside.amountMinor, order.currency)} has since been refunded in the shop.`
  );
}

/**
 * Decides, from the shop's record of the order, what becomes of a credit. A request that it returns
 * is already counted as unanswered, and is the caller's to send.
 */
export function prepareCredit(
  desk: Desk,
  { payouts: { keyLifeMs, label } }: ShopConnection,
  refundId: string,
  payment: Payment | null,
): Promise<PayoutRequest | null> {
  return desk.db.$transaction(async (tx) => {
    const locked = must(await lockRefund(tx, refundId));
    const { refund, order } = locked;
    const where = { refundId };
    const credit = await tx.storeCredit.findUnique({ where });
    if (!credit?.dueAt) return null;
    // A request that was opened again may be settled anew, or paid, and each needs its own key.
    const key = `refund-desk-${refundId}-credit-${Number(refund.decidedAt)}`;
    const listed = (payment?.refunds ?? []).filter((one) => !isFormerCredit(one, key));
    const theirs = payoutAmong(listed, refund);
    if (theirs?.status === "failed")
      return reopen(desk, tx, locked, `${label} reports it as failed.`);
    if (theirs?.status === "succeeded") {
      await tx.storeCredit.update({ where, data: { dueAt: null } });
      await finishSettlement(desk, tx, refund, null);
    }
    if (theirs) return null;

    const now = desk.clock.now();
    const inDoubtMs = credit.unansweredSends > 0 ? +now - +(credit.firstSentAt ?? now) : null;
    const isKeyOld = inDoubtMs !== null && inDoubtMs >= keyLifeMs;
    const why = await obstacle(tx, locked, credit, payment);
    if (why && inDoubtMs === null) return reopen(desk, tx, locked, why);
    if (isKeyOld && inDoubtMs >= keyLifeMs + GIVE_UP_AFTER_MS)
      return reopen(desk, tx, locked, `${label} never confirmed it. Check the order there first.`);
    const settings = await currentSettings(tx);
    if (why || isKeyOld || settings.payouts.paused) return null;
    if (inDoubtMs === null && (await overDailyCap(desk, tx, refund, settings))) return null;
    const data = {
      unansweredSends: { increment: 1 },
      ...(inDoubtMs === null && { firstSentAt: now }),
    };
    await tx.storeCredit.update({ where, data });
    return {
      refundId,
      orderId: order.id,
      lines: await payoutLines(tx, order, refund),
      key,
      paymentReference: order.shopReference ?? "",
      amountMinor: refund.amountMinor,
      currency: refund.currency,
    };
  });
}
