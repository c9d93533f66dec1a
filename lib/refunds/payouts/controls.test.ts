import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, SECOND_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { POLL_MS, stripeDesk } from "@/lib/testing/stripe-desk";
import { approveRefund } from "../approve-refund";
import { undoApproval } from "../undo-approval";
import { payRefund } from "./pay-refund";
import { sweepPayouts } from "./sweep";

const setPayouts = async (desk, payouts) =>
  must(await updateSettings(desk, desk.manager, { payouts }));

test("the job of an undone approval neither pays it nor cuts short the next one's undo window", async () => {
  const { desk, stripe, approved, work } = await stripeDesk({
    settings: { approval: { undo_seconds: 5 } },
  });
  const refund = await approved();
  desk.clock.advance(4 * SECOND_MS);
  const undone = must(
    await undoApproval(desk, desk.manager, { refund_id: refund.id, version: refund.version }),
  );
  await payRefund(desk, refund.id);
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: undone.version }));
  await work(2 * SECOND_MS);
  expect(stripe.sends()).toEqual([]);
  await work(3 * SECOND_MS);
  expect(stripe.refunds).toHaveLength(1);
});

test.each([
  [
    "an undo",
    (desk, { id, version }) => undoApproval(desk, desk.manager, { refund_id: id, version }),
  ],
  ["a pause", (desk) => setPayouts(desk, { paused: true })],
])("%s that lands while the payment is being looked up stops the payout", async (_name, act) => {
  const { desk, stripe, wire, approved } = await stripeDesk();
  const refund = await approved();
  wire.answer = async (call) => {
    if (call.path === "/v1/disputes") await act(desk, refund);
    return stripe.answer(call);
  };
  await payRefund(desk, refund.id);
  expect(stripe.calls.map(({ method }) => method)).toEqual(["GET", "GET", "GET"]);
});

test("a pause holds new and repeated calls, and all is paid once it ends", async () => {
  const { desk, stripe, approved, work, ledger } = await stripeDesk();
  await approved();
  stripe.failSends("lose_request");
  await work();
  await setPayouts(desk, { paused: true });
  await approved();
  await work(POLL_MS);
  await work(POLL_MS);
  expect(stripe.sends()).toHaveLength(1);
  await setPayouts(desk, { paused: false });
  await work();
  expect(await ledger()).toEqual([5000n, 5000n]);
});

test("pausing the model does not pause payouts", async () => {
  const { stripe, approved, work } = await stripeDesk({ settings: { model: { paused: true } } });
  await approved();
  await work();
  expect(stripe.refunds).toHaveLength(1);
});

test("what does not fit under the daily cap waits for a higher cap or the next day", async () => {
  const { desk, stripe, approved, work } = await stripeDesk({
    settings: { payouts: { daily_cap: { GBP: "50.00" } } },
  });
  for (let n = 0; n < 3; n++) await approved();
  await work();
  expect(stripe.refunds).toHaveLength(1);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "payout_cap" }]);
  await setPayouts(desk, { daily_cap: { GBP: "149.99" } });
  await work();
  expect(stripe.refunds).toHaveLength(2);
  await work(DAY_MS);
  expect(stripe.refunds).toHaveLength(3);
});

test("three failures in a row open the breaker: one call a back-off, one alert, and all is paid when Stripe is back", async () => {
  const { desk, stripe, approved, ledger } = await stripeDesk();
  const refunds = [
    await approved(),
    await approved(),
    await approved(),
    await approved(),
    await approved(),
  ];
  const sweepAfter = (polls) => {
    desk.clock.advance(polls * POLL_MS);
    return sweepPayouts(desk);
  };
  stripe.fault = () => "503";
  for (const { id } of refunds) await payRefund(desk, id);
  await sweepAfter(1);
  expect(stripe.calls).toHaveLength(3);
  await sweepAfter(1);
  await sweepAfter(3);
  expect(stripe.calls).toHaveLength(4);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "payout_breaker" }]);
  stripe.fault = () => undefined;
  await sweepAfter(1);
  await sweepAfter(0);
  expect(await ledger()).toHaveLength(5);
  expect(await desk.db.providerState.findFirst()).toMatchObject({ failures: 0, retryAt: null });
});

test("one payout's stored 500 does not open the breaker on the others", async () => {
  const { desk, stripe, approved, work } = await stripeDesk();
  await approved();
  stripe.failSends("500_without_acting");
  for (let turn = 0; turn < 5; turn++) await work(POLL_MS);
  await approved();
  await work();
  expect(stripe.refunds).toHaveLength(1);
  expect(await desk.db.alert.count()).toBe(0);
});

test("an approval whose job was lost is paid by the sweep", async () => {
  const { desk, stripe, approved, work } = await stripeDesk();
  await approved();
  await desk.db.$executeRaw`DELETE FROM pgboss.job`;
  await work(POLL_MS);
  expect(stripe.refunds).toHaveLength(1);
});
