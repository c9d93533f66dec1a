import { expect, test } from "vitest";
import { refundableMinor } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { runCommand } from "@/lib/support/cases/door";
import { kitchenOrder } from "@/lib/testing/kitchen-order";
import { payByHand } from "../failed-payouts/pay-by-hand";
import { moveRefund } from "../move-refund";
import { reviseOrder } from "../revise-order";
import { settleRefund } from "./settle-refund";

async function kitchen(first = {}) {
  const rig = await kitchenOrder(first);
  const { desk } = rig;
  const credit = async ({ id: refund_id, version }, reference = undefined) => {
    const input = { refund_id, version, as: "store_credit", consent: "By phone." } as const;
    return must(await settleRefund(desk, desk.manager, { ...input, reference }));
  };
  const goodwill = (amount) => {
    const ask = { kind: "goodwill", amount, note: "Sorry." } as const;
    return runCommand(desk, desk.manager, "start", { order_id: "A", ask, request_id: amount });
  };
  const latest = () => desk.db.refund.findFirst({ orderBy: { id: "desc" } });
  const leftMinor = async () => refundableMinor(await rig.order());
  return { ...rig, credit, goodwill, latest, leftMinor };
}

test("credit and money together never come to more than was paid", async () => {
  const { ask, send, credit, goodwill, latest, leftMinor } = await kitchen();
  await credit(await ask("1"));
  expect(await leftMinor()).toBe(3000n);
  expect((await goodwill("30.01")).code).toBe("claim_too_high");
  must(await goodwill("30.00"));
  await send({ refunded_elsewhere: "12.00" });
  expect([(await latest()).amountMinor, await leftMinor()]).toEqual([1800n, 0n]);
});

test("a failed payout is not paid by hand once credit has used up the payment", async () => {
  const { desk, ask, approve, credit, goodwill, latest } = await kitchen();
  must(await goodwill("80.00"));
  const approved = await approve(await latest());
  await moveRefund(desk, desk.db, approved, { to: "failed", actor: desk.admin });
  await credit(await ask());
  const paid = await payByHand(desk, desk.manager, { refund_id: approved.id, reference: "bank" });
  expect(paid.code).toBe("money_taken");
});

test("credit that the shop's export shows as a refund counts once, as a question", async () => {
  const { ask, send, credit } = await kitchen();
  await credit(await ask("1"));
  await send({ refunded_elsewhere: "50.00" }, { from: "sheet" });
  expect(await ask("2")).toMatchObject({ amountMinor: 3000n, verdict: "check" });
});

test("credit that staff issued in the shop before they settled counts once too", async () => {
  const { desk, ask, send, credit, reread, leftMinor } = await kitchen();
  const toaster = await ask("2");
  await send({ refunded_elsewhere: "30.00" }, { from: "sheet" });
  desk.clock.advance(1000);
  await credit(await reread(toaster));
  expect(await leftMinor()).toBe(5000n);
});

test("a Stripe refund of the same amount as some credit is another refund", async () => {
  const { desk, ask, credit, order, leftMinor } = await kitchen({
    payment: { provider: "stripe", reference: "pi_1" },
  });
  await credit(await ask("2"), "Gift card 1234");
  const data = { id: "re_1", orderId: "A", amountMinor: 3000n, seenAt: desk.clock.now() };
  await desk.db.outsideRefund.create({ data });
  await reviseOrder(desk, desk.db, await order());
  expect(await leftMinor()).toBe(2000n);
});

test("goodwill that was given as credit is shown to whoever decides the items", async () => {
  const { ask, credit, goodwill, latest } = await kitchen();
  must(await goodwill("30.00"));
  await credit(await latest());
  expect((await ask("2")).verdict).toBe("check");
});
