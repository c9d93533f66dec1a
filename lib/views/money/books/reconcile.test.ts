import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { GET } from "@/app/api/console/reconciliation/export/route";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, utcDay } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { markPaid } from "@/lib/refunds/mark-paid";
import { callRoute } from "@/lib/testing/call-route";
import { addRefund } from "@/lib/testing/samples";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { postingsOf } from "../ledger";
import { readPeriod } from "./period";
import { reconcile as reconcileAll } from "./reconcile";
import { totalsOf } from "./totals";

const periodOf = (desk, query = {}) =>
  must(readPeriod({ from: "2020-01-01", ...query }, desk.clock.now(), "UTC"));
async function reconcile(desk, period) {
  const { comparisons, latest } = await reconcileAll(desk, period);
  return { ...comparisons[0], latest };
}
const download = async (desk, query = "from=2020-01-01") =>
  parse((await callRoute(desk, GET, { as: desk.manager, query })).body, {
    columns: true,
    bom: true,
  });

test("approved equals paid plus in flight plus failed, and the paid lines match Stripe", async () => {
  const { desk, stripe, addPaidOrder, approved, work } = await stripeDesk();
  for (const fault of [undefined, undefined, "pending", "refuse"]) {
    await approved();
    stripe.failSends(fault);
    await work();
  }
  stripe.setStatus(stripe.refunds[0], "failed");
  await work(POLL_MS);
  await addRefund(desk, await addPaidOrder());
  const period = periodOf(desk);
  expect(await totalsOf(desk.db, period)).toEqual([
    {
      currency: "GBP",
      approvedMinor: 20_000n,
      paidMinor: 5000n,
      inFlightMinor: 5000n,
      failedMinor: 10_000n,
      unexplainedMinor: 0n,
    },
  ]);
  expect(await postingsOf(desk.db, {})).toEqual([
    { currency: "GBP", paymentsMinor: 10_000n, reversalsMinor: -5000n, taxMinor: 0n },
  ]);
  expect(await reconcile(desk, period)).toMatchObject({ matched: 3, differences: [] });
  expect(await totalsOf(desk.db, periodOf(desk, { currency: "eur" }))).toEqual([]);
});

test("a refund marked paid with no ledger entry shows as unexplained", async () => {
  const { desk, approved } = await stripeDesk();
  await approved();
  await desk.db.refund.updateMany({ data: { status: "paid" } });
  expect(await totalsOf(desk.db, periodOf(desk))).toMatchObject([{ unexplainedMinor: 5000n }]);
});

test("each kind of difference is listed", async () => {
  const { desk, stripe, addPaidOrder, approved, work } = await stripeDesk();
  const refunds = [];
  for (let n = 0; n < 3; n++) {
    refunds.push(await approved());
    await work();
  }
  const order = await addPaidOrder();
  stripe.addRefund(order.paymentReference, 700);
  stripe.refunds[1].amount = 4000;
  stripe.refunds[2].status = "failed";
  stripe.refunds.shift();
  const { differences } = await reconcile(desk, periodOf(desk));
  expect(differences.map(({ match, orderId }) => [match, orderId])).toEqual([
    ["another_status", refunds[2].orderId],
    ["another_amount", refunds[1].orderId],
    ["missing_at_provider", refunds[0].orderId],
    ["made_outside", order.id],
  ]);
});

test("a refund approved in one period and paid in a later one is a difference in neither", async () => {
  const { desk, approved, work } = await stripeDesk({ settings: { payouts: { paused: true } } });
  await approved();
  const approvedOn = utcDay(desk.clock.now());
  must(await updateSettings(desk, desk.manager, { payouts: { paused: false } }));
  await work(5 * DAY_MS);
  expect(await reconcile(desk, periodOf(desk, { to: approvedOn }))).toMatchObject({
    matched: 1,
    differences: [],
  });
  expect(await reconcile(desk, periodOf(desk, { from: utcDay(desk.clock.now()) }))).toMatchObject({
    matched: 1,
    differences: [],
  });
});

test("when Stripe does not answer, nothing is called missing and no file is given", async () => {
  const { desk, stripe, approved, work } = await stripeDesk();
  await approved();
  await work();
  stripe.fault = () => "503";
  expect(await reconcile(desk, periodOf(desk))).toMatchObject({
    unread: expect.stringContaining("503"),
    differences: [],
    latest: [{ match: "not_checked" }],
  });
  expect(await callRoute(desk, GET, { as: desk.manager })).toMatchObject({ status: 503 });
});

test("the export holds every line once, however many share a moment", async () => {
  const { desk, stripe, approved } = await stripeDesk();
  const refund = await approved();
  const copies = Array.from({ length: 450 }, (_, n) => ({
    ...refund,
    id: `rf_copy_${n}`,
    amountMinor: 1n,
  }));
  await desk.db.refund.createMany({ data: copies });
  for (let n = 0; n < 250; n++) stripe.addRefund("pi_1", 1);
  const rows = await download(desk);
  expect(rows).toHaveLength(701);
  expect(new Set(rows.map((row) => row.refund_id || row.reference)).size).toBe(701);
});

test("the export keeps typed text as text, and is for managers", async () => {
  const { desk, addPaidOrder, approved } = await stripeDesk();
  const refund = await approved(await addPaidOrder({}, { id: "=1+1", payment: null }));
  must(await markPaid(desk, desk.support, { refund_id: refund.id, reference: "@SUM(A1)" }));
  expect(await download(desk)).toMatchObject([
    {
      order_id: "'=1+1",
      reference: "'@SUM(A1)",
      approved: "50.00",
      paid: "50.00",
      match: "by_hand",
    },
  ]);
  expect(await callRoute(desk, GET, { as: desk.support })).toMatchObject({ status: 403 });
  for (const query of [
    "from=2026-02-30",
    "from=2026-02-02&to=2026-02-01",
    "currency=pounds",
    "to=9999-12-31",
  ])
    expect(await callRoute(desk, GET, { as: desk.manager, query })).toMatchObject({ status: 422 });
});
