import { expect, test } from "vitest";
import { readConfig } from "@/lib/desk/config";
import { DAY_MS, later } from "@/lib/domain/clock";
import { fakeClock } from "@/lib/testing/fake-clock";
import { ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { CLIENT_SECRET, signProxyQuery } from "@/lib/testing/shopify/store";
import { shopifyInProcess } from "@/lib/testing/shopify/wire";

/** Waiting moves its clock on at once. */
function connected(changes = {}) {
  const still = fakeClock();
  const after = (delayMs, wake) => {
    still.advance(delayMs);
    wake();
    return () => {};
  };
  const clock = { ...still, after };
  const shopify = new ShopifyStandIn(clock);
  const shop = shopifyInProcess((call) => shopify.answer(call), clock, changes);
  return { clock, shopify, shop, order: shopify.addOrder() };
}

async function readAll(shop) {
  const names = new Set();
  let cursor = null;
  do {
    const { value } = await shop.listOrders({ since: new Date(0), cursor });
    for (const { name } of value.orders) names.add(name);
    cursor = value.nextCursor;
  } while (cursor);
  return names;
}

test("one token serves until it nears its end, and a revoked one is replaced", async () => {
  const { clock, shopify, shop, order } = connected();
  await Promise.all([shop.findOrder(order.id), shop.findOrder(order.id)]);
  expect(shopify.tokens.size).toBe(1);
  clock.advance(DAY_MS * 0.95);
  await shop.findOrder(order.id);
  expect(shopify.tokens.size).toBe(2);
  shopify.tokens.clear();
  expect(await shop.findOrder(order.id)).toMatchObject({ kind: "answered" });
});

test("credentials that are refused are named, and never quoted", async () => {
  const wrong = await connected({ clientId: "other" }).shop.inspect();
  expect(wrong).toMatchObject({ kind: "turned_away", message: expect.stringMatching(/CLIENT_ID/) });
  expect(wrong.message).not.toContain(CLIENT_SECRET);
  const fixed = await connected({ clientId: undefined, accessToken: "shpat_gone" }).shop.inspect();
  expect(fixed.message).toMatch(/SHOPIFY_ACCESS_TOKEN.*revoked/);
});

test.each(["logarithmic", "linear"])("pages fit %s costs, and wait for points", async (pricing) => {
  const { clock, shopify, shop } = connected();
  Object.assign(shopify, { pricing, pointsPerSecond: 100 });
  for (let n = 1; n < (pricing === "linear" ? 200 : 2000); n++) shopify.addOrder();
  const began = clock.now();
  expect((await readAll(shop)).size).toBe(shopify.orders.size);
  expect(+clock.now()).toBeGreaterThan(+began);
  expect(shopify.throttled).toBe(0);
});

test("a call that was throttled is made again", async () => {
  const { shopify, shop, order } = connected();
  shopify.failNext("Order", "throttled", "429");
  expect(await shop.findOrder(order.id)).toMatchObject({ kind: "answered" });
});

test("each missing scope is named", async () => {
  const { shopify, shop } = connected();
  shopify.scopes = ["write_orders", "read_locations", "read_fulfillments", "write_app_proxy"];
  const { missing, seesOldOrders } = (await shop.inspect()).value;
  expect(missing.map(({ scope }) => scope)).toEqual(["read_customers", "read_all_orders"]);
  expect(seesOldOrders).toBe(false);
});

test("only a fresh request that Shopify signed for this shop names a visitor", async () => {
  const { clock, shopify, shop } = connected();
  const now = clock.now();
  shopify.customers.set("gid://shopify/Customer/7", { email: "a@example.com", verified: true });
  shopify.customers.set("gid://shopify/Customer/8", { email: "a@example.com", verified: false });
  const codeOf = async (query) => (await shop.identify(new URLSearchParams(query), now)).code;
  const signed = signProxyQuery("7", now);
  expect(await shop.identify(signed, now)).toEqual({ ok: true, value: "a@example.com" });
  expect(await codeOf(`${signProxyQuery("9", now)}`.replace("id=9", "id=7"))).toBe("bad_signature");
  expect(await codeOf(`${signed}&logged_in_customer_id=8`)).toBe("bad_signature");
  const repeated = `${signProxyQuery("7", now, { own: "1,2" })}`.replace("1%2C2", "1&own=2");
  expect((await shop.identify(new URLSearchParams(repeated), now)).ok).toBe(true);
  // Signed for a visitor who is signed out, then cut at other places.
  const posing = signProxyQuery("", now, { a: "logged_in_customer_id=7m=" });
  const recut = { a: "", logged_in_customer_id: "7", m: "logged_in_customer_id=" };
  expect(await codeOf({ ...Object.fromEntries(posing), ...recut })).toBe("bad_signature");
  expect(await codeOf(signProxyQuery("7", later(now, -92_000)))).toBe("bad_signature");
  expect(await codeOf(signProxyQuery("7", now, { shop: "b.myshopify.com" }))).toBe("other_shop");
  expect(await codeOf(signProxyQuery("", now))).toBe("signed_out");
  expect(await codeOf(signProxyQuery("8", now))).toBe("no_address");
});

test("the variables are checked together, and no other host can be named as the shop", () => {
  const env = { SHOPIFY_ACCESS_TOKEN: "shpat_1", DATABASE_URL: "postgresql://localhost/desk" };
  for (const SHOPIFY_SHOP of ["Kettles", "https://kettles.myshopify.com/"])
    expect(readConfig({ ...env, SHOPIFY_SHOP }).SHOPIFY_SHOP).toBe("kettles.myshopify.com");
  expect(() => readConfig({ ...env, SHOPIFY_SHOP: "kettles.example" })).toThrow(/own name/);
  expect(() => readConfig(env)).toThrow(/set SHOPIFY_SHOP/);
  expect(() => readConfig({ SHOPIFY_SHOP: "kettles" })).toThrow(/SHOPIFY_CLIENT_ID/);
  expect(() => readConfig({ ...env, SHOPIFY_SHOP: "k", DATABASE_URL: "" })).toThrow(/PostgreSQL/);
});
