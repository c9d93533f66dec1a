import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { payByHand } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { addRefund } from "@/lib/testing/samples";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { takeReturns } from "@/lib/testing/three-item-return";

test("a return's payout that fails late can be paid by hand", async () => {
  const { desk, shopify, poll, work, stored } = await shopifyDesk();
  await takeReturns(desk);
  const order = shopify.addOrder();
  await poll();
  const asked = await addRefund(desk, await stored(order), { reason: "changed_mind" });
  const { id: refund_id, version } = asked;
  must(await approveRefund(desk, desk.manager, { refund_id, version }));
  await work();
  shopify.settle(order, order.refunds[0].transactions, "FAILURE");
  await work();
  await work();
  const paid = must(await payByHand(desk, desk.manager, { refund_id, reference: "Transfer" }));
  expect(paid).toMatchObject({ status: "paid", amountMinor: 10_000n });
});

test("a payment by hand that staff name in Shopify's note raises no alarm", async () => {
  const { desk, shopify, poll, approved, stored } = await shopifyDesk();
  const order = shopify.addOrder({ paid: { manual: 10_000 } });
  const { id } = await approved(order);
  shopify.refundInAdmin(order, 5000).note = id;
  await poll();
  expect([await desk.db.alert.count(), (await stored(order)).refundedElsewhereMinor]).toEqual([
    0,
    0n,
  ]);
});
