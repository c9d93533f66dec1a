import { expect, test } from "vitest";
import { GET as controls } from "@/app/api/console/payouts/controls/route";
import { updateSettings } from "@/lib/desk/settings/update";
import { must } from "@/lib/domain/result";
import { markPaid } from "@/lib/refunds/mark-paid";
import { callRoute } from "@/lib/testing/call-route";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { listPayouts } from "./payouts";

test("each payout in flight says why it waits", async () => {
  const { desk, stripe, approved, work } = await stripeDesk({
    settings: { payouts: { daily_cap: { GBP: "100.00" } } },
  });
  const reasons = async (on = desk) =>
    (await listPayouts(on, { list: "in_flight", limit: 10 })).data.map(({ why }) => why);
  for (const fault of ["pending", "500_without_acting", undefined]) {
    await approved();
    stripe.failSends(fault);
    await work();
  }
  expect(await reasons()).toEqual(
    ["insufficient funds", "error 500", "today's cap of £100.00"].map((words) =>
      expect.stringContaining(words),
    ),
  );
  must(await updateSettings(desk, desk.manager, { payouts: { paused: true } }));
  expect((await reasons())[2]).toBe("Payouts are paused.");
  expect((await reasons({ ...desk, payouts: {} }))[2]).toContain("no Stripe key");
  expect(await callRoute(desk, controls, { as: desk.manager })).toMatchObject({
    body: { caps: [{ sentToday: "£100.00" }] },
  });
  expect(await callRoute(desk, controls, { as: desk.support })).toMatchObject({ status: 403 });
});

test("the to-do list pages oldest first, and a refund leaves it only when marked paid at the amount shown", async () => {
  const { desk, addPaidOrder, approved } = await stripeDesk();
  const order = await addPaidOrder({}, { payment: null });
  const [first, second] = [await approved(order, "1"), await approved(order, "2")];
  const toDo = (cursor?: string) => listPayouts(desk, { list: "by_hand", limit: 1, cursor });
  expect(await toDo(first.id)).toMatchObject({ data: [{ id: second.id }], next_cursor: null });
  const payment = { refund_id: first.id, reference: "bank-1" };
  expect(await markPaid(desk, desk.support, { ...payment, amount: "60.00" })).toMatchObject({
    code: "amount_changed",
  });
  expect(await toDo()).toMatchObject({ data: [{ id: first.id }], next_cursor: first.id });
  must(await markPaid(desk, desk.support, { ...payment, amount: "50.00" }));
  expect(await toDo()).toMatchObject({ data: [{ id: second.id }] });
});
