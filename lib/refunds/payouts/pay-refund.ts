import type { Order, Payout, Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { currentSettings } from "@/lib/desk/settings/read";
import { utcDay } from "@/lib/domain/clock";
import { type PayingProvider, PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { notConnected } from "@/lib/providers/payout-providers";
import type { Failure, PaymentOnRecord } from "@/lib/providers/payouts";
import { countFailure, countSuccess, mayCall, readBreaker } from "./breaker";
import { DONE, type Rest, withLease } from "./lease";
import { prepareSend, type Ready } from "./prepare-send";
import { fail, follow, hold, markUnknown } from "./settle";
import { ifUnchanged, lookAgain, type Turn } from "./turn";
import { BREAKER_OPEN, heldByStaff } from "./waiting";

/** `failure` is what went wrong with the provider, if anything did. */
type Outcome = Rest & { failure?: Failure };

async function retryLater(turn: Turn, failure: Failure): Promise<Outcome> {
  if (failure.kind === "held") return ifUnchanged(turn, (tx) => hold(turn, tx, failure.message));
  return { ...lookAgain(turn, failure.message), failure };
}

async function send({ turn, request }: Ready): Promise<Outcome> {
  const { desk } = turn;
  const answer = await turn.provider.send(request);
  if (answer.kind === "answered") return ifUnchanged(turn, (tx) => follow(turn, tx, answer.value));
  if (answer.kind === "uncertain")
    return {
      ...(await ifUnchanged(turn, (tx) => markUnknown(turn, tx, answer.message))),
      failure: answer,
    };
  const data = {
    unansweredSends: { decrement: 1 },
    ...(answer.kind === "refused" && { refusal: answer.message }),
  };
  await desk.db.payout.update({ where: { refundId: request.refundId }, data });
  // A refusal says nothing of an earlier call, so it fails the refund only after another look at
  // the record.
  return answer.kind === "refused"
    ? { dueAt: desk.clock.now(), note: answer.message }
    : retryLater(turn, answer);
}

async function lookThenSend(turn: Turn, onRecord: PaymentOnRecord): Promise<Outcome> {
  const found = await turn.provider.findPayment(onRecord);
  if (found.kind === "refused" && turn.refund.status === "approved")
    return ifUnchanged(turn, (tx) => fail(turn, tx, found.message));
  if (found.kind !== "answered") return retryLater(turn, found);
  const next = await ifUnchanged(turn, (tx, order) => prepareSend(turn, tx, order, found.value));
  return "request" in next ? send(next) : next;
}

async function check(turn: Turn, providerReference: string): Promise<Outcome> {
  const found = await turn.provider.findRefund(
    providerReference,
    turn.payout.paymentReference ?? undefined,
  );
  if (found.kind === "answered") return ifUnchanged(turn, (tx) => follow(turn, tx, found.value));
  // A paid refund that the provider does not know is the reconciliation's to report.
  return found.kind === "refused" && turn.refund.status === "paid" ? DONE : retryLater(turn, found);
}

async function waitForKey(desk: Desk, name: PayingProvider): Promise<Rest> {
  const now = desk.clock.now();
  const note = notConnected(name);
  const text = `Approved refunds of ${PROVIDER_LABELS[name]} payments are waiting. ${note}`;
  await desk.db.$transaction((tx) =>
    raiseAlert(desk, tx, {
      key: `no_${name}_key:${utcDay(now)}`,
      kind: `no_${name}_key`,
      text,
      href: "/payouts",
    }),
  );
  return { dueAt: now, note };
}

type WithPayment = Refund & Pick<Order, "paymentReference" | "paidMinor">;

async function takeTurn(desk: Desk, payout: Payout): Promise<Rest> {
  const [{ paymentReference, paidMinor, ...refund }] = await desk.db.$queryRaw<[WithPayment]>`
    SELECT r.*, o."paymentReference", o."paidMinor"
    FROM "Refund" r JOIN "Order" o ON o.id = r."orderId" WHERE r.id = ${payout.refundId}`;
  if (
    refund.provider === "manual" ||
    !["approved", "paying", "unknown", "paid"].includes(refund.status)
  )
    return DONE;
  const provider = desk.payouts[refund.provider];
  if (!provider) return waitForKey(desk, refund.provider);
  const settings = await currentSettings(desk.db);
  const held = refund.status === "approved" && heldByStaff(refund, settings, desk.clock.now());
  if (held) return held;
  const breaker = await readBreaker(desk.db, refund.provider);
  if (!(await mayCall(desk, breaker, settings)))
    return { dueAt: desk.clock.now(), note: BREAKER_OPEN };

  const turn = { desk, provider, settings, refund, payout };
  const reference = payout.paymentReference ?? paymentReference ?? "";
  const { failure, ...rest } = refund.providerReference
    ? await check(turn, refund.providerReference)
    : await lookThenSend(turn, {
        reference,
        currency: refund.currency,
        paidMinor,
      });
  if (failure && failure.kind !== "refused" && !failure.replayed)
    await countFailure(desk, breaker, failure, settings);
  else await countSuccess(desk, breaker);
  return rest;
}

/**
 * Takes one refund's payout as far as it can go now: look at the provider's record, store the
 * request, send it, book the answer. It is safe to call at any time, from any number of processes,
 * and to die in the middle of. What remains, the sweep takes up.
 */
export function payRefund(desk: Desk, refundId: string): Promise<void> {
  return withLease(desk, refundId, (payout) => takeTurn(desk, payout));
}
