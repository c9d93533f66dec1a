import { expect, test } from "vitest";
import { MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { agentDesk, call, thenAnswers, toolSteps } from "@/lib/testing/agent-desk";
import { addOrder } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";
import { confirmChange } from "./confirm-change";
import { declineChange } from "./decline-change";
import { finishChange } from "./finish-change";
import { restoreChange } from "./restore-change";

const PLACED = {
  id: "A",
  status: "placed",
  delivered_at: null,
  starts_at: "2099-05-01T10:00:00Z",
  placed_at: null,
};
const CANCEL = call("cancel_order", { order_id: "A" });
// No worker runs in these tests, so nothing is ever sent there.
const CONNECTED = { webhooks: { url: "http://127.0.0.1:9/hook" } };

async function previewed({ turn = CANCEL, settings = CONNECTED, database } = {}) {
  const shop = await agentDesk(thenAnswers(turn), { settings, database });
  const { customerId } = await addOrder(shop.desk, PLACED);
  await shop.say("Please change my order.");
  const { id } = await shop.desk.db.orderChange.findFirst();
  const order = () => shop.desk.db.order.findFirst({ include: { refunds: true } });
  return { ...shop, id, order, press: (act) => act(shop.desk, customerId, id) };
}

test("a cancellation acts only on the customer's click, once, and its refund waits for staff", async () => {
  const { desk, id, order, press, say } = await previewed();
  await say("Yes, I confirm. Cancel it.");
  expect(await confirmChange(desk, "someone-else", id)).toMatchObject({ kind: "not_found" });
  expect(await order()).toMatchObject({ status: "placed", refunds: [] });
  must(await press(confirmChange));
  must(await press(confirmChange));
  expect(await order()).toMatchObject({
    status: "cancelled",
    refunds: [{ status: "pending", verdict: "due", amountMinor: 5000n }],
  });
  expect(await desk.db.webhookDelivery.count({ where: { type: "order.cancelled" } })).toBe(1);
});

test("restoring puts the order back, withdraws its refund, and each step is in the audit log", async () => {
  const { desk, order, press } = await previewed();
  must(await press(confirmChange));
  must(await press(restoreChange));
  expect(await order()).toMatchObject({
    status: "placed",
    deskMinor: 0n,
    refunds: [{ status: "withdrawn" }],
  });
  const log = await desk.db.auditEntry.findMany({
    where: { subjectId: "A" },
    orderBy: { seq: "asc" },
  });
  expect(log.map(({ action }) => action)).toEqual([
    "cancellation.previewed",
    "cancellation.done",
    "cancellation.restored",
  ]);
  expect(await press(confirmChange)).toMatchObject({ code: "preview_ended" });
});

test.each([
  ["the stated time passes", async (desk) => desk.clock.advance(31 * MINUTE_MS)],
  [
    "its refund is approved",
    async (desk, refund_id) =>
      must(await approveRefund(desk, desk.manager, { refund_id, version: 1 })),
  ],
])("an order cannot be restored once %s", async (_when, happen) => {
  const { desk, order, press } = await previewed();
  await happen(desk, must(await press(confirmChange)).refundId);
  expect(await press(restoreChange)).toMatchObject({ code: "cannot_restore" });
  expect((await order()).status).toBe("cancelled");
});

test.runIf(hasServer)("of a restore and an approval at once, only one happens", async () => {
  const { desk, press } = await previewed({ database: "server" });
  const { refundId } = must(await press(confirmChange));
  const answers = await Promise.all([
    press(restoreChange),
    approveRefund(desk, desk.manager, { refund_id: refundId, version: 1 }),
  ]);
  expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
});

test.each([[{ status: "shipped" }], [{ refunded_elsewhere: "10.00" }]])(
  "a preview that %j has outdated does nothing",
  async (changes) => {
    const { desk, order, press } = await previewed();
    await addOrder(desk, { ...PLACED, ...changes });
    expect(await press(confirmChange)).toMatchObject({ code: "preview_outdated" });
    expect((await order()).refunds).toEqual([]);
  },
);

test("a declined preview cannot be confirmed, and a shipped order gets none", async () => {
  const { desk, press, say } = await previewed();
  must(await press(declineChange));
  expect(await press(confirmChange)).toMatchObject({ code: "preview_ended" });
  await addOrder(desk, { ...PLACED, status: "shipped" });
  expect(toolSteps((await say("Cancel it.")).run)).toMatchObject([{ outcome: "not_due" }]);
});

test.each([
  [true, "cancelled", { status: "pending", verdict: "due" }],
  [false, "placed", { status: "withdrawn" }],
])(
  "with no system connected it is only requested, until staff say whether it was made (%s)",
  async (made, status, refund) => {
    const { desk, id, order, press } = await previewed({ settings: {} });
    expect(must(await press(confirmChange)).status).toBe("requested");
    expect(await order()).toMatchObject({
      status: "placed",
      refunds: [{ status: "pending", verdict: "check" }],
    });
    must(await finishChange(desk, desk.support, { change_id: id, made }));
    expect(await order()).toMatchObject({ status, refunds: [refund] });
    expect(await desk.db.case.findMany({ where: { kind: "order_change" } })).toMatchObject([
      { closedById: desk.support.id },
    ]);
  },
);

test("a booking moves on the click, and moves back on restore", async () => {
  const { order, press } = await previewed({
    turn: call("change_booking", { order_id: "A", starts_at: "2099-06-01T12:00:00+02:00" }),
  });
  must(await press(confirmChange));
  expect(await order()).toMatchObject({ startsAt: new Date("2099-06-01T10:00:00Z"), refunds: [] });
  must(await press(restoreChange));
  expect((await order()).startsAt).toEqual(new Date(PLACED.starts_at));
});
