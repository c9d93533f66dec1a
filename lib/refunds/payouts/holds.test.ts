import { expect, test, vi } from "vitest";
import { HOUR_MS } from "@/lib/domain/clock";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { inTestMode, listPayouts } from "@/lib/views/money/payouts";

test.each([
  [
    "a dispute prevented by a resolution",
    { dispute: "prevented", disputeCase: "resolution" },
    "prevented",
  ],
  ["a transfer to a connected account", { transfer: "tr_1" }, "connected account"],
  ["a live payment and a test key", { live: true }, "not a live key"],
])("%s holds the payout with its cause, until that is gone", async (_name, cause, why) => {
  const { desk, stripe, addPaidOrder, approved, work, reread } = await stripeDesk();
  const refund = await approved(await addPaidOrder(cause));
  for (let looks = 0; looks < 4; looks++) await work(24 * HOUR_MS);
  expect(stripe.sends()).toEqual([]);
  expect((await listPayouts(desk, { list: "in_flight", limit: 10 })).data).toMatchObject([
    { status: "approved", why: expect.stringContaining(why) },
  ]);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "payout_held" }]);

  for (const key of Object.keys(cause)) delete stripe.payments[0][key];
  await work(HOUR_MS);
  expect(await reread(refund)).toMatchObject({ status: "paid" });
});

test.each([
  { dispute: "warning_needs_response", disputeCase: "inquiry" },
  { dispute: "prevented", disputeCase: "block" },
])("a payment that Stripe calls refundable is refunded: $disputeCase", async (payment) => {
  const { stripe, addPaidOrder, approved, work } = await stripeDesk();
  await approved(await addPaidOrder(payment));
  await work();
  expect(stripe.refunds).toHaveLength(1);
});

test("a test key is labelled, and a payout names its order and lines", async () => {
  const { desk, approved, work } = await stripeDesk();
  expect(inTestMode(desk)).toEqual(["Stripe"]);
  const send = vi.spyOn(desk.payouts.stripe, "send");
  const { orderId } = await approved(undefined, "2");
  await work();
  expect(send.mock.calls).toMatchObject([
    [{ orderId, lines: [{ lineId: "2", quantityMilli: 1000, percent: 100 }] }],
  ]);
});

test.each(["503", "lose_request"])(
  "after a send that met %s, a refund made outside stops any further send",
  async (fault) => {
    const { stripe, addPaidOrder, approved, work, reread } = await stripeDesk();
    const order = await addPaidOrder();
    const refund = await approved(order);
    stripe.failSends(fault);
    await work();
    stripe.addRefund(order.paymentReference, 5000);
    await work(POLL_MS);
    await work(49 * HOUR_MS);
    expect([stripe.sends().length, stripe.refunds.length]).toEqual([1, 1]);
    expect(await reread(refund)).toMatchObject({ status: "failed" });
  },
);

test("a refund made outside that later fails is no longer counted, and is then left alone", async () => {
  const { desk, stripe, addPaidOrder, work } = await stripeDesk();
  const outside = stripe.addRefund((await addPaidOrder()).paymentReference, 3000);
  const counted = async () => (await desk.db.order.findFirst()).refundedElsewhereMinor;
  await work(POLL_MS);
  expect(await counted()).toBe(3000n);
  stripe.setStatus(outside, "failed");
  await work(POLL_MS);
  expect(await counted()).toBe(0n);
  const before = stripe.calls.length;
  await work(POLL_MS);
  expect(stripe.calls.length - before).toBe(1);
});
