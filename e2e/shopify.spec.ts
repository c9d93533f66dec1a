import { systemClock } from "@/lib/operations/open-desk";
import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { signProxyQuery } from "@/lib/testing/shopify/store";
import { serveShopify } from "@/lib/testing/shopify/wire";
import { refundsOf, sendForm } from "./customer-steps";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

test("a Shopify order arrives, its shopper asks on the storefront, and one approval pays it", async ({
  page,
}) => {
  const shopify = new ShopifyStandIn(systemClock);
  const order = shopify.addOrder();
  shopify.addOrder({ email: null });
  shopify.scopes = shopify.scopes.filter((scope) => scope !== "read_all_orders");
  shopify.customers.set("gid://shopify/Customer/7", { email: order.email, verified: true });
  let snippet = "";
  const storefront = await listenOnLoopback(async (request, response) => {
    if (request.url !== "/apps/refund-desk")
      return response
        .setHeader("content-type", "text/html")
        .end(`<!doctype html><title>Kettles</title><body>${snippet}`);
    const proxied = await fetch(`${desk.url}/api/shopify/proxy?${signProxyQuery("7", new Date())}`);
    response.writeHead(proxied.status).end(await proxied.text());
  });
  shopify.storefront = storefront.url.replace("127.0.0.1", "localhost");
  const server = await serveShopify((call) => shopify.answer(call));
  const desk = await startDeskProcess({ ...ADMIN, ...server.env });
  try {
    await desk.api("PATCH", "/api/v1/settings", { approval: { undo_seconds: 0 } });
    await signInAsAdmin(page, desk);
    await page.goto(`${desk.url}/settings/connections`);
    await page.getByRole("link", { name: /^Shopify/ }).click();
    await expect(page.getByText(/Orders arrive from .*: 1 order so far/)).toBeVisible();
    await expect(page.getByText(/read_all_orders is missing/)).toBeVisible();
    await expect(page.getByText("It has no email address.")).toBeVisible();
    await expectAccessible(page);
    snippet = await page.getByLabel("Snippet for your theme").inputValue();

    await page.goto(shopify.storefront);
    await page.getByRole("button", { name: /^Chat with/ }).click();
    await sendForm(page.frameLocator("iframe"), order.name, "Kettle 1");
    const refunds = () => refundsOf(desk, order.name);
    await expect.poll(refunds).toHaveLength(1);
    const [{ id, version }] = await refunds();
    await desk.api("POST", `/api/v1/refunds/${id}/approve`, { version });
    await expect.poll(refunds).toMatchObject([{ status: "paid" }]);
    expect(order.refunds).toMatchObject([{ transactions: [{ amount: 5000 }] }]);
    expect(desk.output()).not.toMatch(/shpat_|shpss_/);
  } finally {
    await desk.stop();
    await Promise.all([server.close(), storefront.close()]);
  }
});
