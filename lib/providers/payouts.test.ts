import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fakeClock } from "@/lib/testing/fake-clock";
import { ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { signEvent as signShopifyEvent } from "@/lib/testing/shopify/store";
import { shopifyInProcess } from "@/lib/testing/shopify/wire";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { signEvent, stripeInProcess } from "@/lib/testing/stripe-wire";
import { demoPayouts } from "./demo-payouts";
import { keepsRecord } from "./payouts";

const NOW = new Date("2026-12-20T12:00:00Z");

/**
 * Each gives a provider, and the reference of a payment of £100.00 there. One that keeps a record
 * also gives ways to act behind the desk's back.
 */
function stripe() {
  const account = new StripeStandIn({ now: () => NOW });
  const reference = account.addPayment({ amount: 10_000, currency: "gbp" });
  return {
    provider: stripeInProcess((call) => account.answer(call)),
    reference,
    refundOutside: (minor) => account.addRefund(reference, minor).id,
    loseNextReply: () => account.failSends("lose_reply"),
    failRefund: (id) =>
      account.setStatus(
        account.refunds.find((each) => each.id === id),
        "failed",
      ),
    lastEvent() {
      const [body, signature] = signEvent(account.events.at(-1), NOW);
      return [body, new Headers({ "stripe-signature": signature })];
    },
  };
}

function shopify() {
  const clock = fakeClock(NOW);
  const store = new ShopifyStandIn(clock);
  const order = store.addOrder();
  return {
    provider: shopifyInProcess((call) => store.answer(call), clock).payouts,
    reference: order.id,
    refundOutside: (minor) => store.refundInAdmin(order, minor).id,
    loseNextReply: () => store.failNext("Refund", "lose_reply"),
    failRefund: (id) =>
      store.settle(order, order.refunds.find((each) => each.id === id).transactions, "FAILURE"),
    lastEvent: () => signShopifyEvent(store.events.at(-1)),
  };
}

const demo = () => ({ provider: demoPayouts, reference: "any" });

const RIGS = { stripe, shopify, demo };

function answered(answer) {
  expect(answer).toMatchObject({ kind: "answered" });
  return answer.value;
}

describe.each(Object.entries(RIGS))("%s", (name, makeRig) => {
  function rig() {
    const made = makeRig();
    const { provider, reference } = made;
    return {
      ...made,
      payment: async () =>
        answered(await provider.findPayment({ reference, currency: "GBP", paidMinor: 10_000n })),
      send: (refundId = "rf_1", amountMinor = 1500n) =>
        provider.send({
          refundId,
          orderId: "1001",
          lines: [{ lineId: "1", quantityMilli: 1000, percent: 100 }],
          key: `key-${refundId}`,
          paymentReference: reference,
          amountMinor,
          currency: "GBP",
        }),
    };
  }

  test("describes itself", () => {
    const { provider } = rig();
    expect(provider).toMatchObject({ name, label: expect.stringMatching(/\w/), testMode: true });
    expect(provider.keyLifeMs).toBeGreaterThan(0);
    expect(provider.cannotPay(1500n, "GBP")).toBeNull();
  });

  test("reads a payment", async () => {
    expect(await rig().payment()).toEqual({
      currency: "GBP",
      receivedMinor: 10_000n,
      disputed: false,
      hold: null,
      refunds: [],
      unlistedMinor: 0n,
    });
  });

  test("sends the exact amount, and makes one refund for each key", async () => {
    const { send, reference } = rig();
    const sent = answered(await send());
    expect(sent).toMatchObject({
      refundId: "rf_1",
      amountMinor: 1500n,
      currency: "GBP",
      status: "succeeded",
    });
    expect(sent.paymentReferences).toContain(reference);
    expect(answered(await send()).id).toBe(sent.id);
    expect(answered(await send("rf_2")).id).not.toBe(sent.id);
  });

  test("refuses to find a refund that it never made", async () => {
    expect(await rig().provider.findRefund("none")).toMatchObject({ kind: "refused" });
  });

  if (!keepsRecord(makeRig().provider)) return;

  test("a lost reply is uncertain, and the record then shows the one refund", async () => {
    const { send, payment, loseNextReply } = rig();
    loseNextReply();
    expect(await send()).toMatchObject({ kind: "uncertain" });
    answered(await send());
    expect((await payment()).refunds).toMatchObject([{ refundId: "rf_1" }]);
  });

  test("refuses more than is left", async () => {
    const { send, refundOutside } = rig();
    refundOutside(9000);
    expect(await send()).toMatchObject({ kind: "refused" });
  });

  test("lists every refund once, newest first, up to a date", async () => {
    const { provider, refundOutside } = rig();
    const made = Array.from({ length: 260 }, () => refundOutside(1));
    const listed = [];
    let cursor = null;
    do {
      const page = answered(await provider.listRefunds({ from: new Date(0), cursor }));
      listed.push(...page.refunds.map(({ id }) => id));
      cursor = page.nextCursor;
    } while (cursor);
    expect(listed).toEqual(made.toReversed());
    const earlier = { from: new Date(0), until: new Date("2026-12-19") };
    expect(answered(await provider.listRefunds(earlier)).refunds).toEqual([]);
  });

  test("a signed event leads to a late failure, and an altered one is refused", async () => {
    const { provider, reference, send, failRefund, lastEvent } = rig();
    const { id } = answered(await send());
    failRefund(id);
    const [body, headers] = lastEvent();
    const event = provider.readEvent(body, headers, NOW).value;
    // An event names the refund, or else its payment.
    expect([[id], [reference]]).toContainEqual(
      event.providerReference ? [event.providerReference] : event.paymentReferences,
    );
    expect(answered(await provider.findRefund(id)).status).toBe("failed");
    expect(provider.readEvent(Buffer.from(`${body} `), headers, NOW)).toMatchObject({
      code: "bad_signature",
    });
    expect(provider.readEvent(body, new Headers(), NOW)).toMatchObject({ code: "bad_signature" });
  });
});

test("the code that moves money names no vendor", () => {
  const naming = readdirSync("lib/refunds", { recursive: true, encoding: "utf8" })
    .filter((file) => /(?<!\.test)\.ts$/.test(file))
    .filter((file) => /stripe|shopify/i.test(readFileSync(`lib/refunds/${file}`, "utf8")));
  expect(naming).toEqual([]);
});
