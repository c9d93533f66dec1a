import { expect, test } from "vitest";
import { POST } from "@/app/api/webhooks/stripe/route";
import { shareDesk } from "@/lib/desk/current";
import { DAY_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { addRefund } from "@/lib/testing/samples";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { signEvent } from "@/lib/testing/stripe-wire";
import { approveRefund } from "../approve-refund";
import { payRefund } from "./pay-refund";
import { receiveEvent } from "./receive-event";
import { sweepPayouts } from "./sweep";
import { scanRecord } from "./watch-record";

// No worker sends the mail: the tests read the outbox.
const MAIL = { env: { SMTP_URL: "smtp://127.0.0.1:2525", MAIL_FROM: "shop@example.com" } };

async function deliver(desk, event, [body, signature] = signEvent(event, desk.clock.now())) {
  shareDesk(desk);
  const request = new Request("http://127.0.0.1/api/webhooks/stripe", {
    method: "POST",
    body,
    headers: { "stripe-signature": signature },
  });
  const { status } = await POST(request, { params: Promise.resolve({}) });
  await sweepPayouts(desk);
  return status;
}

const customerMails = (desk) =>
  desk.db.mail.findMany({ where: { to: "customer@example.com" }, orderBy: { id: "asc" } });

test("a late failure reverses the ledger, tells staff and the customer, and pays nothing again", async () => {
  const { desk, stripe, approved, work, reread, ledger } = await stripeDesk(MAIL);
  const refund = await approved();
  await work();
  stripe.setStatus(stripe.refunds[0], "failed");
  const [created, failed] = stripe.events;
  for (const event of [failed, created, failed]) expect(await deliver(desk, event)).toBe(200);
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: expect.stringContaining("expired or canceled card"),
  });
  await work(DAY_MS);
  expect(await ledger()).toEqual([5000n, -5000n]);
  expect(await desk.db.alert.findMany()).toMatchObject([
    { text: expect.stringContaining("after it was reported as paid") },
  ]);
  expect((await customerMails(desk)).at(-1).text).toContain("A correction");
  expect(stripe.sends()).toHaveLength(1);
});

test("without webhooks a late failure is found, however many refunds came since", async () => {
  const { stripe, approved, work, ledger } = await stripeDesk();
  await approved();
  await work();
  const other = stripe.addPayment({ amount: 250, currency: "gbp" });
  for (let n = 0; n < 250; n++) stripe.addRefund(other, 1);
  stripe.setStatus(stripe.refunds[0], "failed");
  await work(29 * DAY_MS);
  await work(10 * MINUTE_MS);
  expect(await ledger()).toEqual([5000n, -5000n]);
});

test("an idle desk keeps within Stripe's 10,000 reads a month, and a new order ends the rest", async () => {
  const { desk, stripe, addPaidOrder, work } = await stripeDesk();
  const other = stripe.addPayment({ amount: 250, currency: "gbp" });
  for (let n = 0; n < 150; n++) stripe.addRefund(other, 1);
  for (let polls = 0; polls < 360; polls++) {
    await scanRecord(desk);
    desk.clock.advance(POLL_MS);
  }
  expect(stripe.calls.length * 24 * 30).toBe(8640);

  await work();
  const { paymentReference } = await addPaidOrder();
  stripe.addRefund(paymentReference, 3000);
  await work(POLL_MS);
  expect(await desk.db.order.findFirst()).toMatchObject({ refundedElsewhereMinor: 3000n });
});

test("a signed thin event is refused with the payload style to choose", async () => {
  const { desk } = await stripeDesk();
  const thin = { id: "evt_1", object: "v2.core.event", type: "v1.refund.updated" };
  const [body, signature] = signEvent(thin, desk.clock.now());
  const headers = new Headers({ "stripe-signature": signature });
  expect(await receiveEvent(desk, "stripe", Buffer.from(body), headers)).toMatchObject({
    code: "thin_event",
    message: expect.stringContaining("Snapshot"),
  });
});

test("a success that goes back to needing action leaves the ledger until it succeeds again", async () => {
  const { stripe, approved, work, ledger } = await stripeDesk();
  await approved();
  await work();
  for (const status of ["requires_action", "succeeded"]) {
    stripe.setStatus(stripe.refunds[0], status);
    await work(POLL_MS);
  }
  expect(await ledger()).toEqual([5000n, -5000n, 5000n]);
});

test("a webhook that lands before the reply is not taken for a refund made outside", async () => {
  const { desk, stripe, wire, approved, work, ledger } = await stripeDesk(MAIL);
  await approved();
  wire.answer = async (call) => {
    const reply = stripe.answer(call);
    if (call.method === "POST") await deliver(desk, stripe.events[0]);
    return reply;
  };
  await work();
  expect(await ledger()).toEqual([5000n]);
  expect(await desk.db.order.findFirst()).toMatchObject({ refundedElsewhereMinor: 0n });
  expect(await customerMails(desk)).toHaveLength(1);
});

test("an event with a wrong, old or missing signature is refused, and a signed one is not believed over the record", async () => {
  const { desk, stripe, approved, work, ledger } = await stripeDesk();
  await approved();
  await work();
  const now = desk.clock.now();
  const event = {
    id: "evt_9",
    object: "event",
    type: "refund.failed",
    data: { object: { ...stripe.refunds[0], status: "failed" } },
  };
  const [body] = signEvent(event, now);
  for (const signed of [
    signEvent(event, now, "whsec_other"),
    signEvent(event, later(now, -6 * MINUTE_MS)),
    [body, ""],
    signEvent([], now),
  ])
    expect(await deliver(desk, event, signed)).toBe(400);
  expect(await deliver(desk, event)).toBe(200);
  expect(await ledger()).toEqual([5000n]);
});

test("an event that cannot be checked is left for Stripe to send again", async () => {
  const { desk, stripe, addPaidOrder } = await stripeDesk();
  stripe.addRefund((await addPaidOrder()).paymentReference, 3000);
  stripe.fault = () => "503";
  expect(await deliver(desk, stripe.events[0])).toBe(503);
  stripe.fault = () => undefined;
  expect(await deliver(desk, stripe.events[0])).toBe(200);
  expect(await desk.db.order.findFirst()).toMatchObject({ refundedElsewhereMinor: 3000n });
});

test("a refund made outside is counted once, and a waiting request is lowered and must be looked at again", async () => {
  const { desk, stripe, addPaidOrder, work, reread } = await stripeDesk();
  const refund = await addRefund(desk, await addPaidOrder());
  stripe.addRefund("pi_1", 3000);
  await work();
  await deliver(desk, {
    id: "evt_9",
    object: "event",
    type: "charge.refunded",
    data: { object: { id: "ch_1", payment_intent: "pi_1" } },
  });
  await work(POLL_MS);
  expect(await desk.db.order.findFirst()).toMatchObject({ refundedElsewhereMinor: 3000n });
  expect(await reread(refund)).toMatchObject({ status: "pending", amountMinor: 7000n });
  expect(
    await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }),
  ).toMatchObject({ code: "stale_version" });
});

test.each([
  [5000, { status: "pending", amountMinor: 5000n, verdict: "check" }, 0],
  [7000, { status: "pending", amountMinor: 3000n, verdict: "check" }, 0],
  [10_000, { status: "withdrawn" }, 0],
])("%i refunded outside just before the payout stops it", async (outside, expected, sends) => {
  const { desk, stripe, approved, reread } = await stripeDesk();
  const refund = await approved();
  stripe.addRefund("pi_1", outside);
  await payRefund(desk, refund.id);
  expect(await reread(refund)).toMatchObject(expected);
  expect(stripe.sends()).toHaveLength(sends);
});

test("a payment's refunds are read past the first page", async () => {
  const { desk, stripe, approved, reread } = await stripeDesk();
  const refund = await approved();
  stripe.addRefund("pi_1", 5000, { metadata: { refund_id: refund.id } });
  for (let n = 0; n < 110; n++) stripe.addRefund("pi_1", 1);
  await payRefund(desk, refund.id);
  expect(await reread(refund)).toMatchObject({ status: "paid", providerReference: "re_1" });
  expect(stripe.sends()).toEqual([]);
});

test.each([
  [5000, 5000n, 0n],
  [3000, 3000n, 0n],
  [6000, 5000n, 1000n],
])(
  "after a restore, a payout of %i that Stripe already holds is booked and not sent",
  async (amount, booked, elsewhere) => {
    const { desk, stripe, approved, work, ledger } = await stripeDesk();
    const refund = await approved();
    stripe.addRefund("pi_1", amount, { metadata: { refund_id: refund.id } });
    await work(3 * DAY_MS);
    expect(stripe.sends()).toEqual([]);
    expect(await ledger()).toEqual([booked]);
    expect(await desk.db.order.findFirst()).toMatchObject({ refundedElsewhereMinor: elsewhere });
    expect(await desk.db.alert.count({ where: { kind: "payout_differs" } })).toBe(
      amount === 5000 ? 0 : 1,
    );
  },
);

test("after a restore, a payout whose row is gone counts as made outside, and staff are alerted", async () => {
  const { desk, stripe, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  stripe.addRefund("pi_1", 10_000, { metadata: { refund_id: "rf_forgotten" } });
  await work();
  expect(await reread(refund)).toMatchObject({ status: "withdrawn" });
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "stray_payout" }]);
});
