import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { toProviderEvent } from "@/lib/providers/stripe/objects";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { syncPayment } from "./watch-record";

test("a chargeback is never due, whether the shop or the provider reports it", async () => {
  const { desk, stripe, addPaidOrder, approved, work } = await stripeDesk();
  const standing = async (refundId: string) => {
    const { id } = await desk.db.case.findFirstOrThrow({ where: { refundId } });
    const { refund, rights } = must(await caseDetail(desk, desk.support, id));
    return [refund?.status, refund?.verdict, rights.disputed];
  };
  const reported = await addRefund(desk, await addOrder(desk, { disputed: true }));
  expect(await standing(reported.id)).toEqual(["pending", "check", true]);

  const order = await addPaidOrder();
  const { id } = await addRefund(desk, order);
  expect(await standing(id)).toEqual(["pending", "due", false]);
  const hear = async (dispute: "needs_response" | "won") => {
    Object.assign(stripe.payments.at(-1) ?? {}, { dispute });
    const object = { id: "dp_1", payment_intent: order.paymentReference };
    const event = toProviderEvent({ id: "evt", type: "charge.dispute.updated", data: { object } });
    await syncPayment(desk, desk.payouts.stripe as never, event.paymentReferences);
    return standing(id);
  };
  expect(await hear("needs_response")).toEqual(["pending", "check", true]);
  expect(await hear("won")).toEqual(["pending", "due", false]);

  const unheard = await approved(await addPaidOrder({ dispute: "lost" }));
  await work();
  expect(await standing(unheard.id)).toEqual(["failed", "check", true]);
  expect(stripe.refunds).toEqual([]);
});
