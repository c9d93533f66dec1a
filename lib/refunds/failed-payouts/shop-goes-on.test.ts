import { expect, test } from "vitest";
import { refundableMinor } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { addOrder, addRefund, sampleOrder } from "@/lib/testing/samples";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { approveRefund } from "../approve-refund";
import { recordOrder } from "../record-orders";
import { factsOf } from "../refund-json";
import { retryPayout } from "./retry-payout";

/** Stripe has paid £50.00 of a £100.00 order. */
async function paidKettle() {
  const world = await stripeDesk();
  const { desk, stripe, work, reread } = world;
  const order = await world.addPaidOrder();
  const refund = await world.approved(order);
  await work();
  const lines = order.lines.map(({ id, name }) => ({ id, name, quantity: 1, unit_price: "50.00" }));
  const payment = { provider: "stripe", reference: order.paymentReference };
  return {
    ...world,
    refund,
    async sheetSays(refunded_elsewhere) {
      desk.clock.advance(1000);
      const facts = { id: order.id, lines, paid: "100.00", payment, refunded_elsewhere };
      const incoming = must(parseOrder(sampleOrder(facts, desk.clock.now())));
      must(await recordOrder(desk, incoming, { from: "sheet" }));
    },
    async bankReturnsIt() {
      stripe.setStatus(stripe.refunds[0], "failed");
      await work(POLL_MS);
      await work(POLL_MS);
      expect((await reread(refund)).status).toBe("failed");
    },
    left: async () => refundableMinor(await desk.db.order.findFirstOrThrow()),
  };
}

test("a payout that a sheet counted is owed again when it fails", async () => {
  const { sheetSays, bankReturnsIt, left } = await paidKettle();
  await sheetSays("50.00");
  await bankReturnsIt();
  expect(await left()).toBe(10_000n);
});

test("a sheet's total may fall by a payout that failed, and by no more", async () => {
  const { sheetSays, bankReturnsIt, left } = await paidKettle();
  await bankReturnsIt();
  await sheetSays("60.00");
  await sheetSays("0.00");
  expect(await left()).toBe(4000n);
  await sheetSays("10.00");
  expect(await left()).toBe(9000n);
});

test("a retry takes the failed payout's place in a sheet's total", async () => {
  const { desk, refund, sheetSays, bankReturnsIt, work, left } = await paidKettle();
  await bankReturnsIt();
  await sheetSays("50.00");
  desk.clock.advance(1000);
  const { id, version } = must(await retryPayout(desk, desk.manager, { refund_id: refund.id }));
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
  await work();
  await sheetSays("50.00");
  expect(await left()).toBe(5000n);
});

test("whoever may pay a failed payout by hand is shown a refund made outside since", async () => {
  const { stripe, refund, bankReturnsIt, work, reread } = await paidKettle();
  await bankReturnsIt();
  stripe.addRefund("pi_1", 5000);
  await work(POLL_MS);
  const failed = await reread(refund);
  expect(failed.verdict).toBe("check");
  expect(factsOf(failed).at(-1)?.text).toContain("£50.00 was refunded outside the desk");
});

test("a cancellation's payout is not sent again once the order is delivered after all", async () => {
  const { desk, stripe, work, reread } = await stripeDesk();
  const reference = stripe.addPayment({ amount: 5000, currency: "gbp" });
  const facts = { id: "A", payment: { provider: "stripe", reference } };
  const order = await addOrder(desk, { ...facts, status: "cancelled", delivered_at: null });
  const refund = await addRefund(desk, order, { reason: "cancelled" });
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: refund.version }));
  stripe.failSends("429");
  await work();
  await addOrder(desk, facts);
  await work(POLL_MS);
  expect(stripe.refunds).toEqual([]);
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: expect.stringContaining("delivered, not cancelled"),
  });
});
