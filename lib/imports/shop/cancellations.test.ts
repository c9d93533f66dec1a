import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { changeSentence } from "@/lib/refunds/order-changes/describe-change";
import { finishChange } from "@/lib/refunds/order-changes/finish-change";
import { restoreChange } from "@/lib/refunds/order-changes/restore-change";
import { previewCancellation } from "@/lib/testing/samples";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { sweepCancellations } from "./cancellations";

const PAST_RESTORING_MS = 31 * MINUTE_MS;

async function confirmed() {
  const rig = await shopifyDesk();
  const { desk, shopify } = rig;
  const order = shopify.addOrder({ parcels: [] });
  await rig.poll();
  const { id, customerId } = must(await previewCancellation(desk, await rig.stored(order)));
  must(await confirmChange(desk, customerId, id));
  return {
    ...rig,
    order,
    change: () => desk.db.orderChange.findUniqueOrThrow({ where: { id } }),
    restore: () => restoreChange(desk, customerId, id),
    finishJob: () => shopify.unfinished.shift()(),
    ship: () => shopify.change(order, { parcels: [{ createdAt: shopify.now() }] }),
    openTasks: () => desk.db.task.findMany({ where: { kind: "order_change", closedAt: null } }),
    told: async () => (await desk.db.message.findMany()).map(({ text }) => text).join(" "),
  };
}

test("it waits out the time to restore, is done when Shopify says so, and pays once", async () => {
  const { desk, shopify, order, work, change, restore, finishJob, openTasks } = await confirmed();
  expect(changeSentence(await change(), "UTC")).toMatch(/If the order ships first/);
  await work(29 * MINUTE_MS);
  expect(shopify.count("Cancel")).toBe(0);
  await work(2 * MINUTE_MS);
  await work();
  expect(await change()).toMatchObject({ status: "requested", refundId: null });
  finishJob();
  await work();
  expect((await change()).status).toBe("done");
  expect(await restore()).toMatchObject({ code: "cannot_restore" });
  const { id: refund_id, version, verdict } = await desk.db.refund.findFirstOrThrow();
  must(await approveRefund(desk, desk.manager, { refund_id, version }));
  await work();
  expect(order.refunds.flatMap((one) => one.transactions)).toMatchObject([{ amount: 10_000 }]);
  expect([verdict, shopify.count("Cancel"), await openTasks()]).toEqual(["due", 1, []]);
});

test("one that is taken back in time never reaches Shopify", async () => {
  const { shopify, work, restore } = await confirmed();
  expect(must(await restore()).status).toBe("restored");
  await work(PAST_RESTORING_MS);
  expect(shopify.count("Cancel")).toBe(0);
});

test("an order that has shipped unannounced is not cancelled, and its customer is told", async () => {
  const { desk, shopify, change, ship, told } = await confirmed();
  ship();
  desk.clock.advance(PAST_RESTORING_MS);
  await sweepCancellations(desk);
  expect((await change()).status).toBe("dropped");
  expect(await told()).toMatch(/was not made.*since been shipped/);
  expect([shopify.count("Cancel"), await desk.db.refund.count()]).toEqual([0, 0]);
});

test("an order that ships while Shopify's job runs is not called cancelled", async () => {
  const { work, change, ship, finishJob } = await confirmed();
  await work(PAST_RESTORING_MS);
  ship();
  await work();
  expect((await change()).status).toBe("requested");
  finishJob();
  await work();
  expect((await change()).status).toBe("dropped");
});

test("a lost reply is not sent again, and the order then shows the outcome", async () => {
  const { shopify, work, change, finishJob } = await confirmed();
  shopify.failNext("Cancel", "lose_reply");
  await work(PAST_RESTORING_MS);
  await work();
  finishJob();
  await work();
  expect([(await change()).status, shopify.count("Cancel")]).toEqual(["done", 1]);
});

test("a refusal goes to staff, who cannot call it done until Shopify does", async () => {
  const { desk, shopify, order, work, change, openTasks } = await confirmed();
  shopify.failNext("Cancel", "refuse");
  await work(PAST_RESTORING_MS);
  await work(PAST_RESTORING_MS);
  expect(await openTasks()).toMatchObject([{ summary: expect.stringMatching(/Shopify refused/) }]);
  const made = { change_id: (await change()).id, made: true };
  expect(await finishChange(desk, desk.support, made)).toMatchObject({ code: "not_in_shop" });
  shopify.change(order, { cancelledAt: shopify.now() });
  await work();
  expect((await change()).status).toBe("done");
  expect([shopify.count("Cancel"), await openTasks()]).toEqual([1, []]);
});

test("while Shopify is down staff are asked, and it goes on when Shopify is back", async () => {
  const { shopify, work, change, finishJob, openTasks } = await confirmed();
  shopify.fault = () => "503";
  await work(PAST_RESTORING_MS + 10 * MINUTE_MS);
  expect(await openTasks()).toHaveLength(1);
  shopify.fault = () => undefined;
  await work();
  finishJob();
  await work();
  expect([(await change()).status, await openTasks()]).toEqual(["done", []]);
});

test("one that the shop made itself cannot be taken back, though there is still time", async () => {
  const { shopify, order, poll, work, change, restore } = await confirmed();
  shopify.change(order, { cancelledAt: shopify.now() });
  await poll();
  expect(await restore()).toMatchObject({ code: "cannot_restore" });
  await work();
  expect((await change()).status).toBe("done");
});
