import { expect, test } from "vitest";
import { GET } from "@/app/api/shopify/proxy/route";
import { SERVICE_CHECKS } from "@/lib/cli/service-checks";
import { shareDesk } from "@/lib/desk/current";
import { testShop } from "@/lib/operations/setup/shop-test";
import { shopifyDesk } from "@/lib/testing/shopify/desk";
import { signProxyQuery } from "@/lib/testing/shopify/store";
import { testDesk } from "@/lib/testing/test-desk";
import { setupSteps } from "@/lib/views/settings/setup-steps";
import { exchangeIdentity } from "./exchange-identity";

test("a shopper who is signed in to the storefront gets their own chat, with nothing listed", async () => {
  const { desk, shopify, poll, stored } = await shopifyDesk();
  const order = shopify.addOrder();
  shopify.customers.set("gid://shopify/Customer/7", { email: order.email, verified: true });
  await poll();
  shareDesk(desk);
  const ask = (id) =>
    GET(new Request(`http://127.0.0.1/?${signProxyQuery(id, desk.clock.now())}`), {});
  expect((await ask("")).status).toBe(401);
  const token = await (await ask("7")).text();
  const from = (origin) => exchangeIdentity(desk, { token, origin });
  expect((await from("https://kettles.example")).value.customerId).toBe(
    (await stored(order)).customerId,
  );
  expect(await from("https://other.example")).toMatchObject({ code: "unlisted_origin" });
});

test("set-up and doctor name what the app lacks", async () => {
  const { desk, shopify } = await shopifyDesk();
  shopify.scopes = shopify.scopes.filter((scope) => scope !== "read_all_orders");
  const check = () => SERVICE_CHECKS.Shopify(desk);
  expect(await check()).toMatchObject({ state: "warn", text: expect.stringMatching(/60 days/) });
  expect(shopify.subscriptions).toEqual([]);
  shopify.scopes = ["read_orders"];
  const naming = expect.stringMatching(/write_orders.*read_customers/);
  expect(await check()).toMatchObject({ state: "FAIL", text: naming });
  expect(await testShop(desk)).toMatchObject({ message: naming });
  expect((await setupSteps(desk)).orders.status).toBe("attention");
});

test("with no shop set, neither speaks of one", async () => {
  const desk = await testDesk();
  expect(await SERVICE_CHECKS.Shopify(desk)).toBeNull();
  expect(JSON.stringify(await setupSteps(desk))).not.toMatch(/shopify/i);
});
