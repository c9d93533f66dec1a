import type { Payout, Refund, Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { HOUR_MS, later } from "@/lib/domain/clock";
import { sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import type { Payment, PayoutRequest } from "@/lib/providers/payouts";
import { moveRefund } from "../move-refund";
import { pollMs } from "./breaker";
import { overDailyCap } from "./daily-cap";
import type { Rest } from "./lease";
import { payoutAmong, recordOutsideRefunds } from "./outside-refunds";
import { fail, follow, giveUp, sinceFirstSendMs } from "./settle";
import { lookAgain, type Turn } from "./turn";
import { heldByStaff, PAUSED } from "./waiting";

/** Stripe forgets a key after 24 hours, and would then take the same request for a new one. */
const KEY_LIFE_MS = 23 * HOUR_MS;
const POLLS_BETWEEN_CAP_CHECKS = 30;

/**
 * A payout whose key and parameters are stored, and whose call is already counted as unanswered.
 */
export interface Ready {
  turn: Turn;
  request: PayoutRequest;
}

function obstacle({ provider, refund }: Turn, order: Order, payment: Payment): string | null {
  const show = (minor: bigint): string => displayMinor(minor, refund.currency);
  if (payment.currency !== refund.currency)
    return `The payment at Stripe is in ${payment.currency}, but the order is in ${refund.currency}.`;
  if (payment.disputed)
    return "The customer has disputed the payment with their bank, so a refund could pay them twice.";
  if (payment.receivedMinor < order.paidMinor)
    return `Stripe received ${show(payment.receivedMinor)} for this payment, but the order says that ${show(order.paidMinor)} was paid.`;
  const refunded = payment.refunds
    .filter(({ status }) => status !== "failed")
    .map(({ amountMinor }) => amountMinor);
  const leftMinor = payment.receivedMinor - sum(refunded) - payment.unlistedMinor;
  if (leftMinor < refund.amountMinor)
    return `Only ${show(leftMinor)} of the payment is left to refund at Stripe.`;
  return provider.cannotPay(refund.amountMinor, refund.currency);
}

function ready(turn: Turn, refund: Refund, payout: Payout): Ready {
  const { refundId, key, paymentReference, amountMinor, currency } = payout;
  if (key === null || paymentReference === null || amountMinor === null || currency === null)
    throw new Error(`Payout ${refundId} has no stored request.`);
  return {
    turn: { ...turn, refund, payout },
    request: { refundId, key, paymentReference, amountMinor, currency },
  };
}

async function prepareFirst(
  turn: Turn,
  tx: Tx,
  order: Order,
  payment: Payment,
): Promise<Ready | Rest> {
  const { desk, refund, settings } = turn;
  const now = desk.clock.now();
  const held = heldByStaff(refund, settings, now);
  if (held) return held;
  const why = obstacle(turn, order, payment);
  if (why) return fail(turn, tx, why);
  const overCap = await overDailyCap(desk, tx, refund, settings);
  if (overCap)
    return {
      dueAt: later(now, POLLS_BETWEEN_CAP_CHECKS * pollMs(settings)),
      settingsVersion: settings.version,
      note: overCap,
    };
  const payout = await tx.payout.update({
    where: { refundId: refund.id },
    data: {
      // From the refund's id alone, so that a desk restored from a backup comes to the same key.
      key: `refund-desk-${refund.id}`,
      paymentReference: order.paymentReference ?? "",
      amountMinor: refund.amountMinor,
      currency: refund.currency,
      frozenAt: now,
      firstSentAt: now,
      unansweredSends: 1,
    },
  });
  return ready(
    turn,
    await moveRefund(desk, tx, refund, { to: "paying", actor: DESK, settings }),
    payout,
  );
}

async function prepareRepeat(
  turn: Turn,
  tx: Tx,
  order: Order,
  payment: Payment,
): Promise<Ready | Rest> {
  const { desk, refund, settings, payout } = turn;
  const inDoubt = payout.unansweredSends > 0;
  const why = payout.refusal ?? obstacle(turn, order, payment);
  if (why) return giveUp(turn, tx, why);
  if (inDoubt && sinceFirstSendMs(turn) >= KEY_LIFE_MS)
    return giveUp(turn, tx, "Its key is too old to send again safely.");
  if (settings.payouts.paused) return lookAgain(turn, PAUSED);
  const data = {
    unansweredSends: { increment: 1 },
    ...(!inDoubt && { firstSentAt: desk.clock.now() }),
  };
  return ready(turn, refund, await tx.payout.update({ where: { refundId: refund.id }, data }));
}

/**
 * Decides, from the provider's record of the payment, whether to send. The caller holds the order's
 * lock.
 */
export async function prepareSend(
  given: Turn,
  tx: Tx,
  order: Order,
  payment: Payment,
): Promise<Ready | Rest> {
  const { desk } = given;
  const refundId = given.refund.id;
  const sameOrder =
    given.refund.status === "approved" || given.payout.paymentReference === order.paymentReference;
  const orderChanged = sameOrder && (await recordOutsideRefunds(desk, tx, order, payment));
  const turn = {
    ...given,
    // Read again under the lock: a pause may have come, a hold may have shrunk, and a stalled
    // worker may have sent.
    settings: await currentSettings(tx),
    refund: orderChanged
      ? await tx.refund.findUniqueOrThrow({ where: { id: refundId } })
      : given.refund,
    payout:
      given.refund.status === "approved"
        ? given.payout
        : await tx.payout.findUniqueOrThrow({ where: { refundId } }),
  };
  if (["withdrawn", "pending"].includes(turn.refund.status)) return { dueAt: null };
  const theirs = payoutAmong(payment.refunds, turn.refund);
  if (theirs) return follow(turn, tx, theirs);
  return turn.refund.status === "approved"
    ? prepareFirst(turn, tx, order, payment)
    : prepareRepeat(turn, tx, order, payment);
}
