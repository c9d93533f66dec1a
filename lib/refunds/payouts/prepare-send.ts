import type { Payout, Tx } from "@/lib/db/types";
import { updateRow } from "@/lib/db/write-row";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { later } from "@/lib/domain/clock";
import { sum } from "@/lib/domain/decimal";
import { judge } from "@/lib/domain/judge";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import type { Payment, PayoutRequest } from "@/lib/providers/payouts";
import { firstAskedAt } from "../failed-payouts/replaced";
import { moveRefund } from "../move-refund";
import { factsOf, ruleOf } from "../refund-json";
import { pollMs } from "./breaker";
import { recordChargeback } from "./chargebacks";
import { overDailyCap } from "./daily-cap";
import { DONE, type Rest } from "./lease";
import { payoutAmong, recordOutsideRefunds } from "./outside-refunds";
import { payoutLines } from "./payout-lines";
import { fail, follow, giveUp, hold, sinceFirstSendMs } from "./settle";
import { lookAgain, type Turn } from "./turn";
import { heldByStaff, PAUSED } from "./waiting";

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
    return `The payment at ${provider.label} is in ${payment.currency}, but the order is in ${refund.currency}.`;
  if (payment.disputed)
    return "The customer has disputed the payment with their bank, so a refund could pay them twice.";
  if (payment.receivedMinor < order.paidMinor)
    return `${provider.label} received ${show(payment.receivedMinor)} for this payment, but the order says that ${show(order.paidMinor)} was paid.`;
  const refunded = payment.refunds
    .filter(({ status }) => status !== "failed")
    .map(({ amountMinor }) => amountMinor);
  const leftMinor = payment.receivedMinor - sum(refunded) - payment.unlistedMinor;
  if (leftMinor < refund.amountMinor)
    return `Only ${show(leftMinor)} of the payment is left to refund at ${provider.label}.`;
  return provider.cannotPay(refund.amountMinor, refund.currency);
}

async function ready(turn: Turn, tx: Tx, order: Order, payout: Payout): Promise<Ready> {
  const { refundId, key, paymentReference, amountMinor, currency } = payout;
  if (key === null || paymentReference === null || amountMinor === null || currency === null)
    throw new Error(`Payout ${refundId} has no stored request.`);
  const lines = await payoutLines(tx, order, turn.refund);
  return {
    turn: { ...turn, payout },
    request: { refundId, orderId: order.id, lines, key, paymentReference, amountMinor, currency },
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
  if (payment.hold) return hold(turn, tx, payment.hold);
  const overCap = await overDailyCap(desk, tx, refund, settings);
  if (overCap)
    return {
      dueAt: later(now, POLLS_BETWEEN_CAP_CHECKS * pollMs(settings)),
      settingsVersion: settings.version,
      note: overCap,
    };
  const payout = await updateRow(
    tx,
    "Payout",
    { refundId: refund.id },
    {
      // From the refund's id alone, so that a desk restored from a backup comes to the same key.
      key: `refund-desk-${refund.id}`,
      paymentReference: order.paymentReference ?? "",
      amountMinor: refund.amountMinor,
      currency: refund.currency,
      frozenAt: now,
      firstSentAt: now,
      unansweredSends: 1,
    },
  );
  const paying = await moveRefund(desk, tx, refund, { to: "paying", actor: DESK, settings });
  return ready({ ...turn, refund: paying }, tx, order, payout);
}

/** Whoever saw that this payout was stuck may have made the same refund outside the desk. */
async function refundedSince({ refund, payout }: Turn, tx: Tx): Promise<string | null> {
  const outside = await tx.outsideRefund.findFirst({
    where: { orderId: refund.orderId, seenAt: { gt: payout.frozenAt ?? refund.createdAt } },
  });
  return (
    outside &&
    `While it was being sent, ${displayMinor(outside.amountMinor, refund.currency)} was refunded outside the desk, so it is not sent again.`
  );
}

/** As when an order that was cancelled has been delivered after all. */
async function contradictedSince(
  { desk, refund, settings }: Turn,
  tx: Tx,
  order: Order,
): Promise<string | null> {
  const rule = ruleOf(refund);
  if (!rule) return null;
  const askedAt = await firstAskedAt(tx, refund);
  const moment = { askedAt, now: desk.clock.now(), timeZone: settings.shop.time_zone };
  const shown = factsOf(refund).map(({ text }) => text);
  const news = judge(order, rule, moment).find(
    ({ bearing, text }) => ["contradicts", "closes"].includes(bearing) && !shown.includes(text),
  );
  return news ? `New since it was approved, so it is not sent again: ${news.text}.` : null;
}

async function prepareRepeat(
  turn: Turn,
  tx: Tx,
  order: Order,
  payment: Payment,
): Promise<Ready | Rest> {
  const { desk, refund, settings, payout } = turn;
  const inDoubt = payout.unansweredSends > 0;
  const why =
    payout.refusal ??
    obstacle(turn, order, payment) ??
    (await refundedSince(turn, tx)) ??
    (await contradictedSince(turn, tx, order));
  if (why) return giveUp(turn, tx, why);
  if (inDoubt && sinceFirstSendMs(turn) >= turn.provider.keyLifeMs)
    return giveUp(turn, tx, "Its key is too old to send again safely.");
  if (payment.hold) return hold(turn, tx, payment.hold);
  if (settings.payouts.paused) return lookAgain(turn, PAUSED);
  const data = {
    unansweredSends: { increment: 1 },
    ...(!inDoubt && { firstSentAt: desk.clock.now() }),
  };
  return ready(turn, tx, order, await tx.payout.update({ where: { refundId: refund.id }, data }));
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
  if (turn.refund.status === "withdrawn" || turn.refund.status === "pending") return DONE;
  const theirs = payoutAmong(payment.refunds, turn.refund);
  if (theirs) return follow(turn, tx, theirs);
  const prepare = turn.refund.status === "approved" ? prepareFirst : prepareRepeat;
  const prepared = await prepare(turn, tx, order, payment);
  // Only now, so that this payout has failed with its reason, and is not merely reopened.
  if (sameOrder) await recordChargeback(desk, tx, order, payment);
  return prepared;
}
