import { text } from "node:stream/consumers";
import type { Page } from "@playwright/test";
import { Webhook } from "standardwebhooks";
import { bodyOf, listenOnLoopback } from "@/lib/testing/loopback";
import { shopifyExport, shopifyRows } from "@/lib/testing/shopify-export";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

async function chooseFile(page: Page, url: string, name: string, content: string) {
  await page.goto(`${url}/imports`);
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
}

test("a Shopify export is previewed, then imported, and its skipped rows can be downloaded", async ({
  page,
  desk,
}) => {
  await signInAsAdmin(page, desk);
  const rows = [
    ...shopifyRows({ Name: "#7001", Email: "shopify@example.com" }),
    ...shopifyRows({ Name: "#7002", Id: "2", Email: "" }),
  ];
  await chooseFile(page, desk.url, "orders_export.csv", shopifyExport(rows));
  await expect(page.getByText("Paid in all: $50.00.")).toBeVisible();
  await expectAccessible(page);
  expect((await desk.api("GET", "/api/v1/orders/%237001")).status).toBe(404);

  await page.getByRole("button", { name: "Import 1 order" }).click();
  await expect(page.getByText("1 order imported")).toBeVisible();
  await expectAccessible(page);
  expect((await desk.api("GET", "/api/v1/orders/%237001")).body).toMatchObject({
    refundable: "50.00",
  });
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download as CSV" }).click();
  expect(await text(await (await download).createReadStream())).toContain(
    '3,#7002,"Email: is missing',
  );
});

test("another CSV asks for its columns once, and about its dates each time", async ({
  page,
  desk,
}) => {
  await signInAsAdmin(page, desk);
  const file =
    "Nr;Kunde;Betrag;Date;Status\nB-1;mapped@example.com;1.234,50 €;03/04/2026;delivered\n";
  await chooseFile(page, desk.url, "bestellungen.csv", file);
  await page.getByLabel("Order number").selectOption("Nr");
  await page.getByLabel("Customer's email").selectOption("Kunde");
  await page.getByLabel("Amount paid").selectOption("Betrag");
  await expect(page.getByText("Answer the questions below.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Import", exact: true })).toBeDisabled();
  await expectAccessible(page);
  await page.getByLabel("Which comes first in a date?").selectOption("dmy");
  await page.getByRole("button", { name: "Import 1 order" }).click();
  await expect(page.getByText("1 order imported")).toBeVisible();
  expect((await desk.api("GET", "/api/v1/orders/B-1")).body).toMatchObject({
    paid: "1234.50",
    placed_at: "2026-04-03T00:00:00.000Z",
  });

  await chooseFile(page, desk.url, "bestellungen.csv", file);
  await expect(page.getByText("as chosen last time")).toBeVisible();
  await expect(page.getByLabel("Which comes first in a date?")).toHaveValue("");
});

test("an unread column of money is asked about, and an owner changes only when that is ticked", async ({
  page,
  desk,
}) => {
  await signInAsAdmin(page, desk);
  const file = (email: string) =>
    `Order,Email,Status,Total,Sent back\nU-1,${email},delivered,£80.00,30.00\n`;
  await chooseFile(page, desk.url, "orders.csv", file("unread@example.com"));
  await expect(page.getByText("Staff will be asked to check refunds on 1 order")).toBeVisible();
  await expectAccessible(page);
  await page.getByLabel('What is in "Sent back"?').selectOption("Already refunded");
  await expect(page.getByText("Staff will be asked")).toBeHidden();
  await page.getByRole("button", { name: "Import 1 order" }).click();
  await expect(page.getByText("1 order imported")).toBeVisible();

  await chooseFile(page, desk.url, "orders.csv", file("second@example.com"));
  await expect(page.getByText("1 row will be skipped")).toBeVisible();
  await page.getByLabel("Give 1 order to the customer that this file names").check();
  await page.getByRole("button", { name: "Import 1 order" }).click();
  await expect(page.getByText("1 order imported")).toBeVisible();
  expect((await desk.api("GET", "/api/v1/orders/U-1")).body).toMatchObject({
    customer: { email: "second@example.com" },
    refundable: "50.00",
  });
});

test("an admin connects the shop, and a test event passes the secret that the page shows", async ({
  page,
  desk,
}) => {
  const calls: [string, Record<string, string>][] = [];
  const shop = await listenOnLoopback(async (request, response) => {
    calls.push([await bodyOf(request), request.headers as Record<string, string>]);
    response.end();
  });
  try {
    await signInAsAdmin(page, desk);
    const hydrated = page.waitForResponse("**/api/console/counts");
    await page.goto(`${desk.url}/settings/webhooks`);
    // The console asks for its counts once its scripts run, and only then do buttons work.
    await hydrated;
    await page.getByRole("button", { name: "Show the secret" }).click();
    const secret = await page.getByLabel("Secret", { exact: true }).inputValue();
    await page.getByLabel("Address", { exact: true }).fill(shop.url);
    await page.getByLabel("Allow a private address").check();
    await page.getByRole("button", { name: "Save" }).click();
    await page.getByRole("button", { name: "Send a test event" }).click();
    await expect(page.getByText("Delivered", { exact: true })).toBeVisible();
    await expectAccessible(page);
    expect(calls.map((call) => new Webhook(secret).verify(...call))).toMatchObject([
      { type: "desk.test" },
    ]);
  } finally {
    await desk.api("PATCH", "/api/v1/settings", { webhooks: null });
    await shop.close();
  }
});
