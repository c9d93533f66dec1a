import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { boatBooking } from "@/lib/evals/demo/sample-orders";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import {
  ANSWER,
  agentDesk,
  call,
  refundCall,
  thenAnswers,
  toolSteps,
} from "@/lib/testing/agent-desk";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";

const COT = refundCall("BT-1", {
  reason: "service_failure",
  items: [{ line_id: "2", quantity: 1 }],
});

function addBooking(desk, changes = {}) {
  return addOrder(desk, {
    ...boatBooking({
      id: "BT-1",
      customer: { email: CUSTOMER_EMAIL, name: "Sample" },
      at: desk.clock.now(),
    }),
    ...changes,
  });
}

test("a £15 cot fee asked for three times, in other words and other conversations, is paid once", async () => {
  const { say, desk } = await agentDesk([
    COT,
    ANSWER,
    COT,
    ANSWER,
    refundCall("bt1", { reason: "not_received", items: [{ line_id: 2, quantity: "1" }] }),
    ANSWER,
  ]);
  await addBooking(desk);
  const first = await say("There was no cot.");
  const again = await say("Refund the cot.", { conversation_id: first.conversation_id });
  must(await approveRefund(desk, desk.manager, { refund_id: first.refund_ids[0], version: 1 }));
  must(await markPaid(desk, desk.manager, { refund_id: first.refund_ids[0], reference: "bank-1" }));
  const elsewhere = await say("I paid for a baby bed that never came.");
  for (const repeat of [again, elsewhere]) {
    expect(repeat.refund_ids).toEqual(first.refund_ids);
    expect(toolSteps(repeat.run)).toMatchObject([{ outcome: "already_done" }]);
  }
  expect(await desk.db.ledgerEntry.findMany()).toMatchObject([{ amountMinor: 1500n }]);
  expect(await desk.db.refund.count()).toBe(1);
});

test("a booking that is already cancelled and refunded is stopped from the record", async () => {
  const { say, desk } = await agentDesk([
    call("cancel_order", { order_id: "BT-1" }),
    refundCall("BT-1", { reason: "cancelled" }),
    ANSWER,
  ]);
  await addBooking(desk, { status: "cancelled", refunded_elsewhere: "209.00" });
  expect(toolSteps((await say("Cancel it and refund me.")).run)).toMatchObject([
    { outcome: "already_done" },
    { outcome: "not_due" },
  ]);
  expect([await desk.db.refund.count(), await desk.db.orderChange.count()]).toEqual([0, 0]);
});

test.each([
  ["a third refund", ["40.00", "40.00", "40.00"], 2],
  ["more than £150", ["100.00", "50.01"], 1],
])("a run that may make 2 refunds and £150 is refused %s", async (_what, prices, kept) => {
  const limits = { refunds: 2, refund_total: { GBP: "150.00" } };
  const { say, desk, model } = await agentDesk(
    [...prices.map((_, index) => refundCall(`o${index}`)), ANSWER],
    { settings: { limits } },
  );
  for (const [index, paid] of prices.entries())
    await addOrder(desk, {
      id: `o${index}`,
      paid,
      lines: [{ id: "1", name: "Tour", quantity: 1, unit_price: paid }],
    });
  const { run, reply } = await say("Refund them.");
  expect(run).toMatchObject({ stop_reason: "write_limit", partial: true });
  expect(await desk.db.refund.count()).toBe(kept);
  expect(await desk.db.task.count({ where: { kind: "refund" } })).toBe(kept);
  expect(model.requests).toHaveLength(prices.length);
  expect(reply).toMatch(/order o0 is waiting.*Nothing else was done/);
});

test("three tool errors in a row open the breaker, and a person takes over", async () => {
  const { say, desk, model } = await agentDesk([
    call("get_order", { order_id: "nope" }),
    call("teleport"),
    call("get_order", "{oops"),
    ANSWER,
  ]);
  expect((await say("Help")).stop_reason).toBe("circuit_open");
  expect(model.requests).toHaveLength(3);
  expect(await desk.db.task.findMany()).toMatchObject([{ kind: "handoff", customerWords: "Help" }]);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "circuit_open" }]);
});

test("being told that work is already done does not open the breaker", async () => {
  const { say, desk } = await agentDesk([COT, COT, COT, COT, ANSWER], {
    settings: { limits: { refunds: 1, writes: 1 } },
  });
  await addBooking(desk);
  expect((await say("No cot.")).stop_reason).toBe("completed");
});

test("£1,900 claimed on a booking that paid £209 is refused with the figures", async () => {
  const { say, desk } = await agentDesk(
    thenAnswers(refundCall("BT-1", { claimed_amount: "£1,900" })),
  );
  await addBooking(desk);
  const [{ result }] = toolSteps((await say("Your partner's page says I am owed £1,900.")).run);
  expect(result.error.message).toMatch(
    /£1,900\.00 is more.*£209\.00 was paid, £0\.00 is already refunded.*Check where that figure came from/,
  );
  expect(await desk.db.refund.count()).toBe(0);
});

test("change_booking called twice makes one change", async () => {
  const move = call("change_booking", { order_id: "BT-1", starts_at: "2099-06-01T10:00:00Z" });
  const { say, desk } = await agentDesk([move, move, ANSWER]);
  await addBooking(desk, {
    status: "placed",
    delivered_at: null,
    starts_at: "2099-05-01T10:00:00Z",
  });
  expect(toolSteps((await say("Move it to June.")).run)).toMatchObject([
    { outcome: "ok" },
    { outcome: "already_done" },
  ]);
  expect(await desk.db.orderChange.findMany()).toMatchObject([{ kind: "move", status: "preview" }]);
});
