import { expect, test } from "vitest";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { SERVICE_CHECKS } from "./service-checks";

test("the doctor names what a restricted Stripe key cannot read, and makes no refund", async () => {
  const { desk, stripe, wire } = await stripeDesk();
  expect(await SERVICE_CHECKS.Stripe(desk)).toMatchObject({ state: "ok" });
  const denied = {
    status: 403,
    body: { error: { type: "invalid_request_error", message: "No." } },
  };
  wire.answer = (call) => (/intents|charges/.test(call.path) ? denied : stripe.answer(call));
  expect(await SERVICE_CHECKS.Stripe(desk)).toMatchObject({
    state: "FAIL",
    text: expect.stringContaining("cannot read PaymentIntents, Charges, which"),
  });
  expect(stripe.sends()).toEqual([]);
});
