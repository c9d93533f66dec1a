import { expect, test } from "vitest";
import { POST as postImport } from "@/app/api/v1/imports/route";
import { POST as postEvent } from "@/app/api/webhooks/shopify/route";
import { shareDesk } from "@/lib/desk/current";
import { DAY_MS, HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { shopWork } from "@/lib/jobs/shop";
import { parseOrder } from "@/lib/orders/order-input";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { recordOrder } from "@/lib/refunds/record-orders";
import { everyRow } from "@/lib/testing/every-row";
import { storedOrder, uploadTo } from "@/lib/testing/import-file";
import { runJobs } from "@/lib/testing/run-jobs";
import { addRefund, sampleOrder } from "@/lib/testing/samples";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { CLIENT_SECRET, numberIn, signEvent } from "@/lib/testing/shopify/store";
import { shopifyExport, shopifyRows } from "@/lib/testing/shopify-export";
import { testDesk } from "@/lib/testing/test-desk";
import { receiveShopEvent, refreshOrder } from "./shop-events";
import { syncOrders } from "./sync-orders";
import { takeShopOrders } from "./take-orders";

const upload = uploadTo(postImport);
const oneOf = (line) => [{ line_id: numberIn(line.id), quantity: 1 }];

test("an order brings its own taxes, discounts, currencies, delivery and refunds", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  const now = shopify.now();
  const tracking = { company: "DHL", number: "JD1", url: "https://dhl.example/JD1" };
  const order = shopify.addOrder({
    currency: "EUR",
    rate: 0.85,
    locale: "de-DE",
    lines: [
      { name: "Kettle", sku: "K", quantity: 2, price: 3000, tax: 1026, discount: 600 },
      { name: "Book", quantity: 1, price: 2000, tax: 126, discount: 200 },
    ],
    shipping: { price: 500, tax: 76, discount: 100 },
    parcels: [{ createdAt: later(now, -DAY_MS), deliveredAt: now, trackingInfo: [tracking] }],
  });
  shopify.refundInAdmin(order, 1926, [order.lines[1]]);
  await poll();
  expect(await storedOrder(desk, "#1001")).toMatchObject({
    customer: { email: "customer@example.com", locale: "de-DE" },
    currency: "EUR",
    status: "delivered",
    delivered_at: now.toISOString(),
    lines: [
      { sku: "K", quantity: 2, unit_price: "30.00", tax: "10.26", discount: "6.00" },
      { name: "Book", tax: "1.26", discount: "2.00", refunded: "19.26" },
    ],
    shipping: "5.00",
    shipping_tax: "0.76",
    shipping_discount: "1.00",
    paid: "88.28",
    shop_paid: { amount: "75.04", currency: "GBP" },
    refunded_elsewhere: "19.26",
    payment: { provider: "shopify", reference: order.id },
    tracking: [{ carrier: "DHL", number: "JD1", url: tracking.url }],
    country: "GB",
  });
  const ask = async (line) => addRefund(desk, await stored(order), { items: oneOf(line) });
  expect(await ask(order.lines[0])).toMatchObject({ amountMinor: 3213n, verdict: "due" });
  expect(await ask(order.lines[1])).toMatchObject({ verdict: "check" });
});

test("an order is delivered only when all of it has arrived", async () => {
  const { shopify, poll, stored } = await shopifyDesk();
  const createdAt = shopify.now();
  const arrived = { createdAt, deliveredAt: createdAt };
  const cases = [
    [{ parcels: [] }, { status: "placed" }],
    [{ parcels: [{ createdAt }] }, { status: "shipped", deliveredAt: null, shippedAt: createdAt }],
    [{ parcels: [arrived, { createdAt }] }, { status: "shipped", deliveredAt: null }],
    [{ parcels: [arrived], partlySent: true }, { status: "shipped" }],
    [{ parcels: [{ createdAt, status: "CANCELLED" }] }, { status: "placed" }],
    [{ parcels: [], cancelledAt: createdAt }, { status: "cancelled" }],
    [{ disputes: ["NEEDS_RESPONSE"] }, { disputed: true }],
    [{ disputes: ["WON"] }, { disputed: false }],
    [{ currency: "JPY" }, { paidMinor: 10_000n }],
    [{ paid: { manual: 10_000 } }, { provider: "manual", paymentReference: null }],
    [{ test: true }, { known: { doubts: [{ about: "money" }] } }],
  ].map(([given, expected]) => [shopify.addOrder(given), expected]);
  await poll();
  for (const [order, expected] of cases) expect(await stored(order)).toMatchObject(expected);
});

test("units removed before payment are left out, and those removed after are in doubt", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  const [unpaid, paid] = [5000, 10_000].map((card) => shopify.addOrder({ paid: { card } }));
  for (const order of [unpaid, paid]) shopify.refundInAdmin(order, 0, [order.lines[1]]);
  await poll();
  expect((await stored(unpaid)).lines).toMatchObject([{ name: "Kettle 1", shareMinor: 5000n }]);
  const refund = await addRefund(desk, await stored(paid), { items: oneOf(paid.lines[1]) });
  expect(refund.verdict).toBe("check");
});

test("lists that page by themselves are read to their end", async () => {
  const { shopify, poll, stored } = await shopifyDesk();
  const lines = Array.from({ length: 130 }, (_, n) => ({
    name: `Cup ${n}`,
    quantity: 1,
    price: 100,
  }));
  const order = shopify.addOrder({ lines });
  const part = { status: "SUCCESS", gateway: "card", amount: 100, parentId: order.sales[0].id };
  shopify.addRefund(order, Array(60).fill(part), {
    lines: order.lines.slice(0, 60).map(({ id }) => ({ lineItemId: id, quantity: 1 })),
  });
  await poll();
  const ours = await stored(order);
  expect(ours.lines).toHaveLength(130);
  expect(ours.lines.filter(({ refundedMinor }) => refundedMinor)).toHaveLength(60);
  expect(ours.refundedElsewhereMinor).toBe(6000n);
});

test("a first sync goes on where it stopped, also among orders of one second", async () => {
  const { desk, shopify, poll } = await shopifyDesk();
  const start = later(shopify.now(), -DAY_MS);
  for (let n = 0; n < 620; n++)
    shopify.addOrder({ updatedAt: later(start, Math.max(0, n - 300) * 1000) });
  expect(await syncOrders(desk)).toBe(true);
  expect(await desk.db.order.count()).toBe(250);
  // A process that died holds its lease, and has stored nothing of its page.
  await desk.db.shopSync.updateMany({ data: { leaseUntil: later(desk.clock.now(), 15_000) } });
  await poll();
  expect(await desk.db.order.count()).toBe(250);
  await poll();
  expect(await desk.db.order.count()).toBe(620);
  expect(shopify.count("Orders")).toBe(3);
});

test("the poll finds a change that shows late, and then stops reading it", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  const [order] = [
    shopify.addOrder({ updatedAt: later(shopify.now(), -DAY_MS) }),
    shopify.addOrder(),
  ];
  await poll();
  shopify.change(order, { disputes: ["LOST"], updatedAt: later(shopify.now(), -MINUTE_MS) });
  await poll();
  expect((await stored(order)).disputed).toBe(true);
  desk.clock.advance(HOUR_MS);
  await poll();
  const sync = await desk.db.shopSync.findFirst();
  expect((await desk.shop.listOrders(sync)).value.orders).toEqual([]);
});

test("a signed event brings its order once, and a forged or foreign one nothing", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  await poll();
  const order = shopify.addOrder();
  const [body, headers] = signEvent(shopify.events.at(-1));
  shareDesk(desk);
  const post = (sent, changes = {}) => {
    const init = {
      method: "POST",
      body: sent,
      headers: { ...Object.fromEntries(headers), ...changes },
    };
    return postEvent(new Request("http://127.0.0.1/", init), { params: Promise.resolve({}) });
  };
  expect(await post(`${body} `)).toMatchObject({ status: 401 });
  const foreign = { "x-shopify-shop-domain": "other.myshopify.com" };
  expect(await post(`${body}`, foreign)).toMatchObject({ status: 403 });
  for (const _ of [1, 2]) expect(await post(`${body}`)).toMatchObject({ status: 200 });
  await runJobs(desk, { jobs: shopWork.jobs });
  expect((await stored(order)).paidMinor).toBe(10_000n);
  expect(shopify.count("Order")).toBe(1);
  expect(shopify.subscriptions).toHaveLength(6);
});

test("an answer that was overtaken changes neither the order nor its refunds", async () => {
  const { desk, shopify, stored } = await shopifyDesk();
  const order = shopify.addOrder();
  const { transactions } = shopify.refundInAdmin(order, 2000);
  const { value: slow } = await desk.shop.findOrder(order.id);
  desk.clock.advance(MINUTE_MS);
  shopify.settle(order, transactions, "FAILURE");
  shopify.change(order, { disputes: ["LOST"] });
  await refreshOrder(desk, desk.shop, order.id);
  await takeShopOrders(desk, desk.shop, [slow]);
  expect(await stored(order)).toMatchObject({ disputed: true, refundedElsewhereMinor: 0n });
});

test("an order from an export is recognised, keeps its refunds, and is then Shopify's", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  const order = shopify.addOrder();
  const sent = shopify.now().toISOString();
  const cells = { Id: numberIn(order.id), Currency: "GBP", Total: "100.00" };
  const times = { "Created at": sent, "Paid at": sent, "Fulfilled at": sent };
  const items = [1, 2].map((n) => ({ "Lineitem name": `Kettle ${n}`, "Lineitem sku": `K${n}` }));
  const file = shopifyExport(shopifyRows({ ...cells, ...times }, items));
  await upload(desk, file);
  const asked = await addRefund(desk, await stored(order), {
    items: [{ line_id: "K1", quantity: 1 }],
  });
  must(await approveRefund(desk, desk.manager, { refund_id: asked.id, version: asked.version }));
  shopify.refundInAdmin(order, 5000, [order.lines[0]]);
  await poll();
  // Had it gone back for approval, Shopify would have paid it a second time.
  const paid = must(await markPaid(desk, desk.manager, { refund_id: asked.id, reference: "x" }));
  expect(paid.provider).toBe("manual");
  const again = await addRefund(desk, await stored(order), { items: oneOf(order.lines[0]) });
  expect(again.id).toBe(asked.id);
  expect(await upload(desk, file)).toMatchObject({ older: 1 });
  const put = await recordOrder(desk, must(parseOrder(sampleOrder({ id: order.name }))));
  expect(put).toMatchObject({ code: "kept_by_shop" });
  expect(await desk.db.order.count()).toBe(1);
  expect(await storedOrder(desk, order.name)).toMatchObject({
    refundable: "50.00",
    payment: { provider: "shopify" },
  });
});

test("an order that cannot be stored is listed, and holds up no other", async () => {
  const { desk, shopify, poll } = await shopifyDesk();
  const [nameless] = [shopify.addOrder({ email: null }), shopify.addOrder()];
  await poll();
  expect(await desk.db.shopSkip.findMany()).toMatchObject([{ name: "#1001" }]);
  shopify.change(nameless, { email: "late@example.com" });
  await poll();
  expect([await desk.db.order.count(), await desk.db.shopSkip.count()]).toEqual([2, 0]);
});

test("old orders arrive once the scope for them is given", async () => {
  const { desk, shopify, poll } = await shopifyDesk();
  const longAgo = later(shopify.now(), -90 * DAY_MS);
  shopify.addOrder({ createdAt: longAgo, updatedAt: longAgo });
  shopify.addOrder();
  const all = shopify.scopes;
  shopify.scopes = all.filter((scope) => scope !== "read_all_orders");
  await poll();
  expect(await desk.db.order.count()).toBe(1);
  shopify.scopes = all;
  desk.clock.advance(HOUR_MS);
  await poll();
  expect(await desk.db.order.count()).toBe(2);
});

test("a shop that is down alerts managers and loses nothing, and no row holds a secret", async () => {
  const { desk, shopify, poll } = await shopifyDesk();
  shopify.addOrder();
  shopify.fault = () => "503";
  for (const _ of [1, 2, 3]) await poll();
  expect(await desk.db.alert.findMany()).toMatchObject([{ text: expect.stringMatching(/503/) }]);
  shopify.fault = () => undefined;
  await poll();
  expect(await desk.db.order.count()).toBe(1);
  const rows = JSON.stringify(await everyRow((sql) => desk.db.$queryRawUnsafe(sql)));
  for (const secret of [CLIENT_SECRET, ...shopify.tokens.keys()])
    expect(rows).not.toContain(secret);
});

test("with no shop set, nothing is read and no event is taken", async () => {
  const desk = await testDesk();
  expect(await syncOrders(desk)).toBe(false);
  expect(await receiveShopEvent(desk, Buffer.from("{}"), new Headers())).toMatchObject({
    code: "no_shop",
  });
});
