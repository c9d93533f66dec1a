import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { settleRefund } from "@/lib/refunds/returns/settle-refund";
import { addRefund } from "@/lib/testing/samples";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { numberIn } from "@/lib/testing/shopify/store";

async function settled(changes = {}, reference = undefined) {
  const rig = await shopifyDesk();
  const { desk, shopify } = rig;
  const order = shopify.addOrder(changes);
  await rig.poll();
  const items = [{ line_id: numberIn(order.lines[0].id), quantity: 1 }];
  const { id: refund_id, version } = await addRefund(desk, await rig.stored(order), { items });
  const input = { refund_id, version, as: "store_credit", consent: "By phone", reference } as const;
  const refund = must(await settleRefund(desk, desk.manager, input));
  return { ...rig, order, refund };
}

test("credit is issued once, is done only when Shopify says so, and is no outside refund", async () => {
  const { desk, shopify, order, refund, work, reread, stored } = await settled();
  shopify.failNext("Refund", "lose_reply");
  await work();
  expect((await reread(refund)).settledAt).toBeNull();
  await work();
  await work();
  expect((await reread(refund)).settledAt).not.toBeNull();
  expect(order.refunds).toMatchObject([
    { lines: [{ quantity: 1 }], transactions: [{ gateway: "shopify_store_credit", amount: 5000 }] },
  ]);
  expect((await stored(order)).refundedElsewhereMinor).toBe(0n);
  expect([await desk.db.ledgerEntry.count(), await desk.db.alert.count()]).toEqual([0, 0]);
});

test("credit that Shopify refuses goes back to staff, who can pay it", async () => {
  const { desk, order, refund, work, reread } = await settled({ hasAccount: false });
  await work();
  await work();
  const { status, statusDetail, settledAs, version } = await reread(refund);
  expect([status, settledAs]).toEqual(["pending", null]);
  expect(statusDetail).toContain("Store credit needs a customer.");
  expect(await desk.db.case.count({ where: { closedAt: null } })).toBe(1);
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version }));
  await work();
  expect(order.refunds).toMatchObject([{ transactions: [{ gateway: "shopify_payments" }] }]);
});

test("a call that stalls is not sent again once its key has expired", async () => {
  const { shopify, order, refund, work, reread } = await settled();
  shopify.failNext("Refund", "stall");
  for (const afterMs of [0, 25 * HOUR_MS]) await work(afterMs);
  expect(order.refunds).toEqual([]);
  shopify.unfinished.shift()();
  await work();
  expect((await reread(refund)).settledAt).not.toBeNull();
});

test("a pause holds it, and a refund made in Shopify meanwhile stops it", async () => {
  const { desk, shopify, order, refund, work, reread } = await settled();
  must(await updateSettings(desk, desk.admin, { payouts: { paused: true } }));
  await work();
  shopify.refundInAdmin(order, 5000, [order.lines[0]]);
  await work();
  expect(await reread(refund)).toMatchObject({ status: "pending", verdict: "check" });
  expect(shopify.count("Refund")).toBe(0);
});

test("credit that staff have issued themselves is not issued again", async () => {
  const { shopify, refund, work } = await settled({}, "Gift card 1234");
  await work();
  expect([refund.settledAt !== null, shopify.count("Refund")]).toEqual([true, 0]);
});

test("credit and money share the daily cap", async () => {
  const { desk, shopify, order, work, approved, reread } = await settled();
  const cap = async (GBP) =>
    must(await updateSettings(desk, desk.admin, { payouts: { daily_cap: { GBP } } }));
  await cap("49.99");
  await work();
  expect(order.refunds).toEqual([]);
  await cap("60.00");
  shopify.failNext("Refund", "lose_request");
  for (const afterMs of [10_000, 10_000]) await work(afterMs);
  expect(order.refunds).toHaveLength(1);
  const money = await approved(shopify.addOrder());
  await work();
  expect((await reread(money)).status).toBe("approved");
  await work(DAY_MS);
  expect((await reread(money)).status).toBe("paid");
});

test("credit is not issued on an order that has gone to another address in Shopify", async () => {
  const { shopify, order, refund, work, reread } = await settled();
  shopify.change(order, { email: "other@example.com" });
  await work();
  expect([(await reread(refund)).status, order.refunds]).toEqual(["pending", []]);
});

test("managers hear once of credit that fails after it was issued", async () => {
  const { desk, shopify, order, work } = await settled();
  await work();
  shopify.settle(order, order.refunds[0].transactions, "FAILURE");
  await work();
  await work();
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "credit_failed_late" }]);
});

test("managers hear once of credit that stays pending, and not of one that a pause holds", async () => {
  const { desk, shopify, work } = await settled();
  const pause = async (paused) =>
    must(await updateSettings(desk, desk.admin, { payouts: { paused } }));
  await pause(true);
  await work(HOUR_MS);
  await pause(false);
  shopify.failNext("Refund", "pending");
  await work();
  expect(await desk.db.alert.count()).toBe(0);
  for (const afterMs of [HOUR_MS, HOUR_MS]) await work(afterMs);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "credit_waiting" }]);
});

test.each([
  ["paid", undefined, ["shopify_payments"]],
  ["settled again", null, ["shopify_store_credit"]],
  ["settled by hand", "Gift card 1234", []],
])("a request whose credit failed is %s at the first try", async (_how, reference, gateways) => {
  const { desk, shopify, order, refund, work, reread } = await settled();
  shopify.failNext("Refund", "pending");
  await work();
  shopify.settle(order, order.refunds[0].transactions, "FAILURE");
  await work();
  const decision = { refund_id: refund.id, version: (await reread(refund)).version };
  const credit = { ...decision, as: "store_credit", consent: "By phone", reference } as const;
  must(
    await (reference === undefined
      ? approveRefund(desk, desk.manager, decision)
      : settleRefund(desk, desk.manager, credit)),
  );
  await work();
  await work();
  const { paidAt, settledAt } = await reread(refund);
  expect(paidAt ?? settledAt).not.toBeNull();
  expect(order.refunds.slice(1).map(({ transactions }) => transactions[0].gateway)).toEqual(
    gateways,
  );
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "credit_failed" }]);
});
