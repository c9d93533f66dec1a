import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { GET as ledgerCsv } from "@/app/api/console/ledger/export/route";
import { GET as comparisonCsv } from "@/app/api/console/reconciliation/export/route";
import { GET as ledgerApi } from "@/app/api/v1/ledger/route";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { payByHand } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { requestGoodwill } from "@/lib/refunds/goodwill";
import { markPaid } from "@/lib/refunds/mark-paid";
import { callRoute } from "@/lib/testing/call-route";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { dashboard } from "../reports/dashboard";
import { readPeriod } from "./books/period";
import { totalsOf } from "./books/totals";

const DECEMBER = { from: "2040-12-01", to: "2040-12-31" };
const JANUARY = { from: "2041-01-01", to: "2041-01-31" };

async function shop(time_zone = "UTC") {
  const world = await stripeDesk({ settings: { shop: { time_zone } } });
  const { desk } = world;
  const get = (route, query) =>
    callRoute(desk, route, { as: desk.manager, query: `${new URLSearchParams(query)}` });
  const csv = async (route, query) =>
    parse((await get(route, query)).body, { columns: true, bom: true });
  return {
    ...world,
    get,
    csv,
    goTo: (time) => desk.clock.advance(new Date(time) - desk.clock.now()),
    byHand: async (changes) =>
      world.approved(await world.addPaidOrder({}, { payment: null, ...changes })),
    pay: async ({ id }) =>
      must(await markPaid(desk, desk.manager, { refund_id: id, reference: "=bank" })),
    /** Every place that reports a period's money. */
    books: async (period) => ({
      ledger: (await get(ledgerApi, period)).body.data,
      paid: (await csv(comparisonCsv, period)).map((row) => row.paid),
      totals: await totalsOf(desk.db, must(readPeriod(period, desk.clock.now(), time_zone))),
      report: (await dashboard(desk.db, period, desk.clock.now())).refunded[0]?.total.value,
    }),
  };
}

test("December stands still when January pays one of its refunds and reverses another", async () => {
  const { desk, stripe, approved, work, byHand, pay, goTo, books } = await shop();
  goTo("2040-12-30T12:00Z");
  const reversed = await approved();
  await work();
  const lines = [{ id: "1", name: "Sofa", quantity: 1, unit_price: "200.00" }];
  const late = await byHand({ lines, paid: "200.00" });
  goTo("2041-01-02T12:00Z");
  const december = await books(DECEMBER);
  expect(december).toMatchObject({
    report: "£50.00",
    totals: [{ approvedMinor: 25_000n, paidMinor: 5000n, inFlightMinor: 20_000n }],
  });

  await pay(late);
  stripe.setStatus(stripe.refunds[0], "failed");
  await work(POLL_MS);
  await work(POLL_MS);
  expect(await books(JANUARY)).toMatchObject({
    ledger: [
      { amount: "200.00", kind: "payment" },
      { amount: "-50.00", kind: "reversal" },
    ],
    paid: ["200.00", "-50.00"],
    totals: [{ approvedMinor: 0n, paidMinor: 15_000n, failedMinor: 5000n, unexplainedMinor: 0n }],
    report: "£150.00",
  });
  must(await payByHand(desk, desk.manager, { refund_id: reversed.id, reference: "bank-2" }));
  expect(await books(DECEMBER)).toEqual(december);
  expect((await books(JANUARY)).totals).toMatchObject([
    { approvedMinor: 5000n, paidMinor: 20_000n },
  ]);
});

test("an entry has the shop's day, and a change of time zone reopens no month", async () => {
  const { desk, byHand, pay, goTo, books } = await shop("Asia/Tokyo");
  goTo("2040-12-31T16:00Z");
  await pay(await byHand());
  must(await updateSettings(desk, desk.admin, { shop: { time_zone: "America/New_York" } }));
  await pay(await byHand());
  desk.clock.advance(2.5 * DAY_MS);
  await pay(await byHand());
  expect((await books(DECEMBER)).ledger).toEqual([]);
  expect((await books(JANUARY)).ledger.map(({ day }) => day)).toEqual([
    "2041-01-01",
    "2041-01-01",
    "2041-01-02",
  ]);
});

test("a reversal mirrors the tax and country that were booked, and the file needs no provider", async () => {
  const { desk, stripe, addPaidOrder, approved, work, csv } = await shop();
  const order = await addPaidOrder(
    { amount: 12_000 },
    { tax: "20.00", paid: "120.00", country: "GB" },
  );
  await approved(order);
  await work();
  await desk.db.order.updateMany({ data: { country: "DE", taxMinor: 0n } });
  stripe.setStatus(stripe.refunds[0], "failed");
  await work(POLL_MS);
  await work(POLL_MS);
  stripe.fault = () => "503";
  const common = { order_id: order.id, currency: "GBP", country: "GB", reason: "damaged" };
  expect(await csv(ledgerCsv, {})).toMatchObject([
    { ...common, amount: "60.00", tax: "10.00" },
    { ...common, amount: "-60.00", tax: "-10.00" },
  ]);
});

test("the ledger pages, keeps typed text as text, refuses bad dates and is for managers", async () => {
  const { desk, byHand, pay, get, csv } = await shop();
  const paid = [await pay(await byHand()), await pay(await byHand())];
  const { body: first } = await get(ledgerApi, { limit: 1 });
  const { body: second } = await get(ledgerApi, { limit: 1, cursor: first.next_cursor });
  expect([first, second]).toMatchObject([
    { data: [{ refund_id: paid[0].id }] },
    { data: [{ refund_id: paid[1].id }], next_cursor: null },
  ]);
  expect((await csv(ledgerCsv, {}))[0].reference).toBe("'=bank");
  for (const route of [ledgerApi, ledgerCsv]) {
    expect(await callRoute(desk, route, { as: desk.support })).toMatchObject({ status: 403 });
    for (const query of [{ from: "2026-02-30" }, { from: "2026-02-02", to: "2026-02-01" }])
      expect(await get(route, query)).toMatchObject({ status: 422 });
  }
});

test("an overpayment that is given back holds no tax", async () => {
  const { desk, addPaidOrder, pay, csv } = await shop();
  const order = await addPaidOrder({}, { tax: "20.00", paid: "120.00" });
  const ask = { kind: "overpayment", order, amount: "120.00", note: "Charged twice" };
  const { refund } = must(
    await desk.db.$transaction((tx) =>
      requestGoodwill(desk, tx, desk.manager, { ...ask, customerId: ask.order.customerId }),
    ),
  );
  await pay(
    must(
      await approveRefund(desk, desk.manager, { refund_id: refund.id, version: refund.version }),
    ),
  );
  expect(await csv(ledgerCsv, {})).toMatchObject([{ amount: "120.00", tax: "0.00" }]);
});
