import { text } from "node:stream/consumers";
import { sampleOrder } from "@/lib/testing/samples";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

test("a buyer withdraws with no account, staff see the deadline, and an admin exports it all", async ({
  page,
  desk,
}) => {
  const email = "withdraws@example.com";
  await desk.api(
    "PUT",
    "/api/v1/orders/W-1",
    sampleOrder({ id: "W-1", country: "DE", customer: { email } }),
  );
  expect((await page.goto(`${desk.url}/withdraw`))?.status()).toBe(404);
  await desk.api("PATCH", "/api/v1/settings", { shop: { withdrawal_countries: ["DE"] } });
  try {
    await page.reload();
    await expectAccessible(page);
    await page.getByLabel("Name").fill("Sample Buyer");
    await page.getByLabel("Order number").fill("w-1");
    await page.getByLabel("Email").fill(email);
    await page.getByRole("button", { name: "Withdraw from contract here" }).click();
    await page.getByRole("button", { name: "Confirm withdrawal" }).click();
    await expect(page.getByText("We received your notice on")).toBeVisible();
  } finally {
    await desk.api("PATCH", "/api/v1/settings", { shop: { withdrawal_countries: null } });
  }

  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?q=${email}`);
  await expect(page.getByRole("article", { name: "Case" }).getByText(/^Repay by/)).toBeVisible();

  await page.goto(`${desk.url}/settings/privacy`);
  await page.getByLabel("Address to export").fill(email);
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export their data" }).click();
  expect(JSON.parse(await text(await (await saved).createReadStream()))).toMatchObject({
    refunds: [{ reason: "withdrawal", amount: "50.00", unverified: true }],
  });
});

test("someone who cannot sign in leaves a message, and staff link them to the order", async ({
  page,
  desk,
}) => {
  const order = { id: "C-1", postcode: "10115", customer: { email: "giver@example.com" } };
  await desk.api("PUT", "/api/v1/orders/C-1", sampleOrder(order));
  await page.goto(`${desk.url}/chat`);
  await page.getByRole("link", { name: "Leave us a message" }).click();
  await page.getByLabel("Order number").fill("C-1");
  await page.getByLabel("Postcode").fill("10115");
  await page.getByLabel("Message").fill("The gift came broken.");
  await page.getByLabel("Email for our answer").fill("guest@example.com");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Send message" }).click();
  await expect(page.getByText("Your message is with our staff.")).toBeVisible();

  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?q=guest@example.com`);
  await expect(page.getByText("Their postcode “10115” fits it.")).toBeVisible();
  await page.getByRole("button", { name: "Link to an order" }).click();
  await page.getByRole("button", { name: "Link", exact: true }).click();
  await expect(page.getByRole("button", { name: "Start a refund on order C-1" })).toBeVisible();
});
