import { expect, test } from "vitest";
import { POST as payByHandRoute } from "@/app/api/v1/refunds/[id]/pay-by-hand/route";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { callRoute } from "@/lib/testing/call-route";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { listPayouts } from "@/lib/views/money/payouts";
import { approveRefund } from "../approve-refund";
import { requestGoodwill } from "../goodwill";
import { payByHand } from "./pay-by-hand";
import { retryPayout } from "./retry-payout";

const KETTLE = [{ line_id: "1", quantity: 1 }];

/** A refund of the first £50.00 line, unless told otherwise, that Stripe has refused. */
async function failedPayout({ amount, items = KETTLE, settings } = {}) {
  const world = await stripeDesk({ settings });
  const { desk, stripe, work } = world;
  const approve = async ({ id, version }, amount) =>
    must(await approveRefund(desk, desk.manager, { refund_id: id, version, amount }));
  const order = await world.addPaidOrder();
  const failed = await approve(await addRefund(desk, order, { items }), amount);
  stripe.failSends("refuse");
  await work();
  await work(POLL_MS);
  expect(await world.reread(failed)).toMatchObject({ status: "failed" });
  return {
    ...world,
    order,
    failed,
    approve,
    retry: ({ id } = failed) => retryPayout(desk, desk.support, { refund_id: id }),
    byHand: (staff = desk.manager, reference = "bank-1") =>
      payByHand(desk, staff, { refund_id: failed.id, reference }),
    /** As the inbox and the Payouts page count it. */
    stillOwed: async () => [
      await desk.db.task.count({ where: { kind: "failed_payout", closedAt: null } }),
      (await listPayouts(desk, { list: "failed", limit: 10 })).data.length,
    ],
  };
}

test("a retry is the same items and lowered amount, whatever the window, and waits for approval", async () => {
  const { desk, stripe, order, failed, retry, approve, work, reread, stillOwed } =
    await failedPayout({ amount: "15.00" });
  desk.clock.advance(90 * DAY_MS);
  const again = must(await retry());
  expect(again).toMatchObject({
    status: "pending",
    amountMinor: 1500n,
    items: failed.items,
    replacesId: failed.id,
    decidedById: null,
  });
  expect(await stillOwed()).toEqual([0, 0]);
  await work(POLL_MS);
  expect(stripe.refunds).toEqual([]);

  await approve(again);
  stripe.addRefund(order.paymentReference, 100);
  await work(POLL_MS);
  const reviewed = await reread(again);
  expect(reviewed.status).toBe("pending");
  for (const { facts } of [again, reviewed])
    expect(facts.map(({ bearing }) => bearing)).not.toContain("closes");
  await approve(reviewed);
  await work(POLL_MS);
  expect(stripe.refunds.map(({ amount }) => amount)).toEqual([100, 1500]);
});

test("paying by hand books the amount under the old approval, and keeps the units used", async () => {
  const { desk, stripe, order, failed, work, ledger, stillOwed } = await failedPayout();
  const paid = await callRoute(desk, payByHandRoute, {
    as: desk.manager,
    id: failed.id,
    body: { reference: "bank-1" },
  });
  expect(paid).toMatchObject({
    status: 200,
    body: {
      status: "paid",
      provider: "manual",
      provider_reference: "bank-1",
      amount: "50.00",
      decided_by: failed.decidedById,
      decided_at: failed.decidedAt.toISOString(),
      replaces_id: failed.id,
    },
  });
  expect(must(await askRefund(desk, order, { items: KETTLE }))).toMatchObject({ repeat: true });
  await work(POLL_MS);
  expect([await ledger(), stripe.refunds, await stillOwed()]).toEqual([[5000n], [], [0, 0]]);
});

test.each([
  ["retry", "retry"],
  ["retry", "byHand"],
  ["byHand", "retry"],
  ["byHand", "byHand"],
])("%s and %s, at once and then again, replace it once", async (first, second) => {
  const world = await failedPayout();
  const answers = await Promise.all([world[first](), world[second]()]);
  expect(answers.map(({ code }) => code).sort()).toEqual(["already_replaced", undefined]);
  expect(await world[second]()).toMatchObject({ code: "already_replaced" });
  expect(await world.desk.db.refund.count()).toBe(2);
});

test("only a failed payout is replaced, and by hand only within the role's limit", async () => {
  const { desk, byHand, retry, ledger } = await failedPayout({
    settings: { approval: { support_limit: { GBP: "20.00" } } },
  });
  expect(await byHand(desk.support)).toMatchObject({ code: "needs_manager" });
  expect(await retry(must(await retry()))).toMatchObject({ code: "not_failed" });
  expect(await ledger()).toEqual([]);
});

test("a new request replaces it only when it takes all of its units", async () => {
  const { desk, order, byHand, retry, stillOwed } = await failedPayout({ items: null });
  await addRefund(desk, order, { items: KETTLE });
  expect(await stillOwed()).toEqual([1, 1]);
  for (const replace of [retry, byHand])
    expect(await replace()).toMatchObject({ code: "units_taken" });
  await addRefund(desk, order, { items: [{ line_id: "2", quantity: 1 }] });
  expect(await stillOwed()).toEqual([0, 0]);
});

test("it is refused when the money has gone to another refund", async () => {
  const { desk, order, byHand, retry } = await failedPayout();
  const goodwill = { kind: "goodwill", order, amount: "60.00", note: "Sorry", additional: false };
  must(
    await desk.db.$transaction((tx) =>
      requestGoodwill(desk, tx, desk.manager, {
        ...goodwill,
        customerId: goodwill.order.customerId,
      }),
    ),
  );
  for (const replace of [retry, byHand])
    expect(await replace()).toMatchObject({ code: "money_taken" });
});

test("a refund made in Stripe instead is booked under its reference, and counted once", async () => {
  const { desk, stripe, order, byHand, work } = await failedPayout({ items: null });
  const { id } = stripe.addRefund(order.paymentReference, 10_000);
  await work(POLL_MS);
  expect(await byHand()).toMatchObject({ code: "money_taken" });
  must(await byHand(desk.manager, id));
  expect(await desk.db.order.findFirst()).toMatchObject({
    deskMinor: 10_000n,
    refundedElsewhereMinor: 0n,
  });
});

test("a retry is no more than its items are now worth", async () => {
  const { desk, order, retry } = await failedPayout();
  const lines = ["30.00", "70.00"].map((unit_price, n) => ({
    id: `${n + 1}`,
    name: `Kettle ${n + 1}`,
    quantity: 1,
    unit_price,
  }));
  const payment = { provider: "stripe", reference: order.paymentReference };
  await addOrder(desk, { id: order.id, lines, paid: "100.00", payment });
  expect(must(await retry())).toMatchObject({ amountMinor: 3000n });
});
