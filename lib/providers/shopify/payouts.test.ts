import { expect, test } from "vitest";
import { HOUR_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { payByHand } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { retryPayout } from "@/lib/refunds/failed-payouts/retry-payout";
import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { receiveGoods } from "@/lib/refunds/returns/receive";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { addRefund } from "@/lib/testing/samples";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { WAREHOUSE } from "@/lib/testing/shopify/nodes";
import { numberIn } from "@/lib/testing/shopify/store";
import { reconcile } from "@/lib/views/money/books/reconcile";

const ledger = async ({ db }) =>
  (await db.ledgerEntry.findMany({ orderBy: { seq: "asc" } })).map((row) => row.amountMinor);

test("an approval pays our amount in the customer's currency, and counts once", async () => {
  const { desk, shopify, approved, work, reread, stored } = await shopifyDesk();
  const order = shopify.addOrder({ currency: "EUR", rate: 0.85, shipping: { price: 500 } });
  const refund = await approved(order);
  await work();
  await work();
  expect(order.refunds).toMatchObject([
    {
      note: expect.stringContaining(refund.id),
      lines: [{ lineItemId: order.lines[0].id, quantity: 1, restockType: "NO_RESTOCK" }],
      withShipping: false,
      transactions: [{ amount: 5000, parentId: order.sales[0].id }],
    },
  ]);
  expect(await reread(refund)).toMatchObject({
    status: "paid",
    providerReference: order.refunds[0].id,
  });
  expect(await stored(order)).toMatchObject({ refundedElsewhereMinor: 0n, deskMinor: 5000n });
  const day = desk.clock.now().toISOString().slice(0, 10);
  const period = {
    firstDay: day,
    lastDay: day,
    currency: null,
    start: new Date(0),
    end: new Date(+desk.clock.now() + 1),
  };
  expect((await reconcile(desk, period)).comparisons).toMatchObject([
    { label: "Shopify", matched: 1, differenceCount: 0 },
  ]);
});

test("a refund is spread over what is left of each tender", async () => {
  const { shopify, approved, work } = await shopifyDesk();
  const order = shopify.addOrder({
    shipping: { price: 500 },
    paid: { gift_card: 3000, card: 7500 },
  });
  shopify.refundInAdmin(order, 1000);
  await approved(order, "all");
  await work();
  expect(order.refunds[1]).toMatchObject({
    withShipping: true,
    transactions: [
      { gateway: "gift_card", amount: 2000 },
      { gateway: "card", amount: 7500 },
    ],
  });
});

test("only the units that came back in good order are restocked", async () => {
  const { desk, shopify, poll, stored, work, reread } = await shopifyDesk();
  const order = shopify.addOrder({ lines: [{ name: "Cup", quantity: 3, price: 1000 }] });
  await poll();
  const refund = await addRefund(desk, await stored(order), { reason: "changed_mind" });
  const line_id = numberIn(order.lines[0].id);
  const items = [
    { line_id, quantity: 2, condition: "good" },
    { line_id, quantity: 1, condition: "damaged" },
  ] as const;
  must(await receiveGoods(desk, desk.support, { return_id: refund.returnId, items }));
  const { version } = await reread(refund);
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version }));
  await work();
  expect(order.refunds[0].lines).toMatchObject([
    { quantity: 2, restockType: "RETURN", locationId: WAREHOUSE },
    { quantity: 1, restockType: "NO_RESTOCK" },
  ]);
});

test("a part refund names no units, as the customer keeps them", async () => {
  const rules = [{ reason: "damaged", percent: 20, text: "A fifth back." }];
  const { shopify, approved, work } = await shopifyDesk({ settings: { policy: { rules } } });
  const order = shopify.addOrder();
  await approved(order);
  await work();
  expect(order.refunds).toMatchObject([{ lines: [], transactions: [{ amount: 1000 }] }]);
});

test.each(["lose_reply", "lose_request", "error_after_acting", "user_error_after_acting", "503"])(
  "after %s it still pays once",
  async (fault) => {
    const { shopify, approved, work, reread } = await shopifyDesk();
    const order = shopify.addOrder();
    const refund = await approved(order);
    shopify.failNext("Refund", fault);
    for (const _ of [1, 2, 3]) await work();
    expect((await reread(refund)).status).toBe("paid");
    expect(order.refunds).toHaveLength(1);
  },
);

test("a call that stalls is waited for, and is not sent again once its key has expired", async () => {
  const { shopify, approved, work, reread } = await shopifyDesk();
  const order = shopify.addOrder();
  const refund = await approved(order);
  shopify.failNext("Refund", "stall");
  for (const afterMs of [0, HOUR_MS, 24 * HOUR_MS]) await work(afterMs);
  expect((await reread(refund)).status).toBe("unknown");
  expect(order.refunds).toEqual([]);
  shopify.unfinished.shift()();
  await work(HOUR_MS);
  expect((await reread(refund)).status).toBe("paid");
  expect(order.refunds).toHaveLength(1);
});

test("paid waits for the transaction, a late failure is reversed, and a retry pays", async () => {
  const { desk, shopify, approved, work, reread } = await shopifyDesk();
  const order = shopify.addOrder();
  const refund = await approved(order);
  shopify.failNext("Refund", "pending");
  await work();
  expect((await reread(refund)).status).toBe("paying");
  shopify.settle(order, order.refunds[0].transactions, "SUCCESS");
  await work();
  await work(72 * HOUR_MS);
  shopify.settle(order, order.refunds[0].transactions, "FAILURE");
  await work();
  expect(await ledger(desk)).toEqual([5000n, -5000n]);
  const { id, version } = must(await retryPayout(desk, desk.manager, { refund_id: refund.id }));
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
  await work();
  expect(await ledger(desk)).toEqual([5000n, -5000n, 5000n]);
});

test.each(["pending", undefined])(
  "when one of two tenders fails (first answer: %s), only that part is owed again",
  async (fault) => {
    const { desk, shopify, approved, work, reread, stored } = await shopifyDesk();
    const order = shopify.addOrder({ paid: { gift_card: 3000, card: 7000 } });
    const refund = await approved(order);
    shopify.failNext("Refund", fault);
    await work();
    const [toGiftCard, toCard] = order.refunds[0].transactions;
    shopify.settle(order, [toGiftCard], "SUCCESS");
    shopify.settle(order, [toCard], "FAILURE");
    await work();
    await work();
    expect(await reread(refund)).toMatchObject({ status: "paid", amountMinor: 3000n });
    const owed = await desk.db.refund.findMany({ where: { status: "failed" } });
    expect(owed).toMatchObject([{ amountMinor: 2000n }]);
    expect(await desk.db.task.count({ where: { kind: "failed_payout", closedAt: null } })).toBe(1);
    must(await payByHand(desk, desk.manager, { refund_id: owed[0].id, reference: "Bank" }));
    expect((await ledger(desk)).reduce((a, b) => a + b)).toBe(5000n);
    expect(await stored(order)).toMatchObject({ deskMinor: 5000n, refundedElsewhereMinor: 0n });
  },
);

test("the order is read before sending: a refund made in Shopify, or a dispute, stops it", async () => {
  const { desk, shopify, approved, reread } = await shopifyDesk();
  const [repaid, disputed] = [shopify.addOrder(), shopify.addOrder()];
  const refunds = [await approved(repaid), await approved(disputed)];
  shopify.refundInAdmin(repaid, 5000, [repaid.lines[0]]);
  disputed.disputes = ["UNDER_REVIEW"];
  for (const { id } of refunds) await payRefund(desk, id);
  expect((await reread(refunds[0])).status).toBe("pending");
  expect((await reread(refunds[1])).status).toBeOneOf(["failed", "pending"]);
  expect(shopify.count("Refund")).toBe(0);
});

test("a refusal fails the payout in Shopify's words", async () => {
  const { shopify, approved, work, reread } = await shopifyDesk();
  const refund = await approved(shopify.addOrder());
  shopify.failNext("Refund", "refuse");
  await work();
  await work();
  expect(await reread(refund)).toMatchObject({
    status: "failed",
    statusDetail: "Shopify refused: The gateway declined it.",
  });
});

test("a missing scope opens the breaker, and payouts go on when it is given", async () => {
  const { desk, shopify, approved, work, reread } = await shopifyDesk();
  const refund = await approved(shopify.addOrder());
  const all = shopify.scopes;
  shopify.scopes = ["read_orders"];
  for (const _ of [1, 2, 3, 4]) await work();
  const alert = await desk.db.alert.findFirst({ where: { kind: "payout_breaker" } });
  expect(alert.text).toContain("write_orders");
  shopify.scopes = all;
  await work(HOUR_MS);
  expect((await reread(refund)).status).toBe("paid");
});

test("an undo, the daily cap and a manual gateway each keep Shopify from being asked", async () => {
  const settings = { approval: { undo_seconds: 5 }, payouts: { daily_cap: { GBP: "60.00" } } };
  const { desk, shopify, approved, work, stored } = await shopifyDesk({ settings });
  const { id, version } = await approved(shopify.addOrder());
  must(await undoApproval(desk, desk.manager, { refund_id: id, version }));
  await approved(shopify.addOrder(), "all");
  const cash = shopify.addOrder({ paid: { cash_on_delivery: 10_000 } });
  await approved(cash);
  await work();
  expect(shopify.count("Refund")).toBe(0);
  expect(await desk.db.task.count({ where: { kind: "manual_payout" } })).toBe(1);
  expect((await addRefund(desk, await stored(cash))).provider).toBe("manual");
});
