import { expect, test } from "vitest";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { addDemoOrders } from "@/lib/evals/demo/sample-orders";
import { addOrder, addRefund, sampleOrder } from "@/lib/testing/samples";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "../approve-refund";
import { payRefund } from "./pay-refund";

test("the approved amount is sent once, with a key, the refund's id and nothing else", async () => {
  const { desk, stripe, addPaidOrder, work, reread, ledger } = await stripeDesk();
  const refund = await addRefund(desk, await addPaidOrder());
  await payRefund(desk, refund.id);
  expect(stripe.calls).toEqual([]);
  must(
    await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1, amount: "20.00" }),
  );
  await work();
  expect(stripe.sends().map(({ key, params }) => [key, Object.fromEntries(params)])).toEqual([
    [
      `refund-desk-${refund.id}`,
      { payment_intent: "pi_1", amount: "2000", "metadata[refund_id]": refund.id },
    ],
  ]);
  expect(await reread(refund)).toMatchObject({ status: "paid", providerReference: "re_1" });
  expect(await ledger()).toEqual([2000n]);
});

test("the request is committed before Stripe is called, and can never change", async () => {
  const { desk, stripe, wire, approved, work } = await stripeDesk();
  const { id: refundId } = await approved();
  let stored: unknown;
  wire.answer = async (call) => {
    if (call.method === "POST")
      stored = await desk.db.payout.findFirst({ include: { refund: true } });
    return stripe.answer(call);
  };
  await work();
  expect(stored).toMatchObject({
    key: stripe.sends()[0].key,
    amountMinor: 5000n,
    unansweredSends: 1,
    refund: { status: "paying" },
  });
  await expect(
    desk.db.payout.update({ where: { refundId }, data: { key: "another" } }),
  ).rejects.toThrow(/cannot change/);
});

test("a job that arrives twice pays once, and a second approval of the same amount pays again", async () => {
  const { desk, stripe, addPaidOrder, approved, work } = await stripeDesk();
  const order = await addPaidOrder();
  const first = await approved(order, "1");
  await work();
  await payRefund(desk, first.id);
  expect(stripe.sends()).toHaveLength(1);
  await approved(order, "2");
  await work();
  expect(stripe.refunds.map(({ amount }) => amount)).toEqual([5000, 5000]);
});

test("an order may name its charge instead of its payment intent", async () => {
  const { stripe, addPaidOrder, approved, work } = await stripeDesk();
  await approved(await addPaidOrder({}, { payment: { provider: "stripe", reference: "ch_1" } }));
  await work();
  expect(stripe.sends()[0].params.get("charge")).toBe("ch_1");
  expect(stripe.refunds).toHaveLength(1);
});

test.each(["lose_reply", "500_after_acting"])(
  "after %s the hold stays, and Stripe's record settles it with no second call",
  async (fault) => {
    const { desk, stripe, approved, work, reread, ledger } = await stripeDesk();
    const refund = await approved();
    stripe.failSends(fault);
    await payRefund(desk, refund.id);
    expect(await reread(refund)).toMatchObject({ status: "unknown" });
    expect(await desk.db.order.findFirst()).toMatchObject({ deskMinor: 5000n });
    await work(POLL_MS);
    expect(await reread(refund)).toMatchObject({ status: "paid" });
    expect(stripe.sends()).toHaveLength(1);
    expect(await ledger()).toEqual([5000n]);
  },
);

test.each(["lose_request", "503", "429", "401"])(
  "after %s the same key is sent again",
  async (fault) => {
    const { stripe, approved, work, reread } = await stripeDesk();
    const refund = await approved();
    stripe.failSends(fault);
    await work();
    await work(POLL_MS);
    expect(stripe.sends().map(({ key }) => key)).toEqual([
      `refund-desk-${refund.id}`,
      `refund-desk-${refund.id}`,
    ]);
    expect(stripe.refunds).toHaveLength(1);
    expect(await reread(refund)).toMatchObject({ status: "paid" });
  },
);

test("a key near its end is not sent again, so a 500 that acts a day late still pays once", async () => {
  const { desk, stripe, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  stripe.failSends("500_then_acting_later");
  await work();
  await work(DAY_MS + HOUR_MS);
  expect(stripe.sends()).toHaveLength(1);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "payout_unknown" }]);
  stripe.unfinished[0]();
  await work(HOUR_MS);
  expect(await reread(refund)).toMatchObject({ status: "paid" });
  expect(stripe.refunds).toHaveLength(1);
});

test("a call that left nothing in Stripe's record fails in the open after two days, and not before", async () => {
  const { desk, stripe, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  stripe.failSends("500_without_acting");
  await work();
  await work(47 * HOUR_MS);
  expect(await reread(refund)).toMatchObject({ status: "unknown" });
  await work(HOUR_MS);
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: expect.stringContaining("no such refund"),
  });
  expect(await desk.db.task.count({ where: { kind: "failed_payout", closedAt: null } })).toBe(1);
});

test("a refusal of the only call fails the refund, frees its hold and gives Stripe's reason", async () => {
  const { desk, stripe, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  stripe.failSends("refuse");
  await work();
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: expect.stringContaining("charge_not_refundable"),
  });
  expect(await desk.db.order.findFirst()).toMatchObject({ deskMinor: 0n });
  expect(stripe.sends()).toHaveLength(1);
});

test("a refusal is no proof that an earlier call failed", async () => {
  const { stripe, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  stripe.failSends("lose_request", "refuse");
  for (let turn = 0; turn < 4; turn++) await work(POLL_MS);
  expect(await reread(refund)).toMatchObject({ status: "unknown" });
  expect(stripe.sends()).toHaveLength(2);
});

test("a success that cannot be read is unknown, not paid and not failed", async () => {
  const { desk, stripe, wire, approved, reread } = await stripeDesk();
  const refund = await approved();
  wire.answer = (call) =>
    call.method === "POST" ? { status: 200, body: { hello: "proxy" } } : stripe.answer(call);
  await payRefund(desk, refund.id);
  expect(await reread(refund)).toMatchObject({ status: "unknown" });
});

test("a pending refund shows its reason, keeps its hold, and is settled by the poll", async () => {
  const { stripe, approved, work, reread, ledger } = await stripeDesk();
  const refund = await approved();
  stripe.failSends("pending");
  await work();
  await work(POLL_MS);
  expect(await reread(refund)).toMatchObject({
    status: "paying",
    statusDetail: expect.stringContaining("insufficient funds"),
  });
  expect(await ledger()).toEqual([]);
  stripe.setStatus(stripe.refunds[0], "succeeded");
  await work(POLL_MS);
  expect(await ledger()).toEqual([5000n]);
  expect(stripe.sends()).toHaveLength(1);
});

test.each([
  ["another currency", { currency: "eur" }, {}, "is in EUR"],
  ["less received than the order says", { amount: 6000 }, {}, "Stripe received £60.00"],
  ["an open dispute", { dispute: "needs_response" }, {}, "disputed"],
  ["a lost dispute", { dispute: "lost" }, {}, "disputed"],
  [
    "no such payment",
    {},
    { payment: { provider: "stripe", reference: "pi_none" } },
    "resource_missing",
  ],
])("with %s nothing is sent, and staff are told why", async (_name, payment, changes, why) => {
  const { desk, stripe, addPaidOrder, approved, work, reread } = await stripeDesk();
  const refund = await approved(await addPaidOrder(payment, changes));
  await work();
  expect(stripe.sends()).toEqual([]);
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: expect.stringContaining(why),
  });
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "payout_failed" }]);
});

test("a dispute that was won does not stop a refund", async () => {
  const { stripe, addPaidOrder, approved, work } = await stripeDesk();
  await approved(await addPaidOrder({ dispute: "won" }));
  await work();
  expect(stripe.refunds).toHaveLength(1);
});

test.each([
  ["JPY", "5000", 5000, 5000],
  ["UGX", "5000", 500_000, 500_000],
  ["ISK", "5000", 500_000, 500_000],
  ["HUF", "5000.50", 500_050, 500_050],
  ["MGA", "5000.00", 5000, 5000],
  ["KWD", "5.120", 5120, 5120],
  ["KWD", "5.125", 5125, undefined],
  ["IQD", "5.120", 5120, undefined],
])("%s %s is sent in Stripe's units, or not at all", async (currency, paid, amount, sent) => {
  const { stripe, addPaidOrder, approved, work, reread } = await stripeDesk();
  const lines = [{ id: "1", name: "Kettle", quantity: 1, unit_price: paid }];
  const refund = await approved(
    await addPaidOrder({ amount, currency: currency.toLowerCase() }, { currency, lines, paid }),
  );
  await work();
  expect(stripe.refunds[0]?.amount).toBe(sent);
  expect(await reread(refund)).toMatchObject({
    status: sent ? "paid" : "failed",
    amountMinor: refund.amountMinor,
  });
});

test("objects with only their essential fields are enough", async () => {
  const { wire, approved, work, reread } = await stripeDesk();
  const refund = await approved();
  wire.answer = ({ method, path }) => {
    if (method === "POST")
      return { status: 200, body: { id: "re_9", amount: 5000, status: "succeeded" } };
    return {
      status: 200,
      body: path.includes("payment_intents") ? { amount: 10_000, currency: "gbp" } : { data: [] },
    };
  };
  await work();
  expect(await reread(refund)).toMatchObject({ status: "paid", providerReference: "re_9" });
});

test("a manual refund is never sent, even if its order names a Stripe payment", async () => {
  const { desk, stripe, addPaidOrder, approved, work, reread } = await stripeDesk();
  const refund = await approved(
    await addPaidOrder({}, { payment: { provider: "manual", reference: "pi_1" } }),
  );
  await payRefund(desk, refund.id);
  await work(DAY_MS);
  expect(stripe.sends()).toEqual([]);
  expect(await reread(refund)).toMatchObject({ status: "approved" });
});

test("with no key a Stripe refund waits, and staff are alerted", async () => {
  const desk = await testDesk({ settings: { approval: { undo_seconds: 0 } } });
  const refund = await addRefund(
    desk,
    await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } }),
  );
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }));
  await payRefund(desk, refund.id);
  expect(await desk.db.refund.findFirst()).toMatchObject({ status: "approved" });
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "no_stripe_key" }]);
});

test("the demo provider pays in the demo, and exists nowhere else", async () => {
  const desk = await testDesk({
    env: { ADMIN_EMAIL: undefined },
    settings: { approval: { undo_seconds: 0 } },
  });
  await addDemoOrders(desk, [sampleOrder()]);
  const refund = await addRefund(desk, await desk.db.order.findFirstOrThrow());
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }));
  await payRefund(desk, refund.id);
  expect(await desk.db.ledgerEntry.findMany()).toMatchObject([
    { provider: "demo", amountMinor: 5000n },
  ]);
  expect((await testDesk()).payouts).toEqual({});
});
