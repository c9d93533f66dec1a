import { sampleOrder } from "@/lib/testing/samples";
import { putOrder, refundsOf } from "./customer-steps";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

test("staff find an order, read its whole history, and give its customer a link that works once", async ({
  page,
  desk,
}) => {
  const id = "#H/100%";
  const email = "history@example.com";
  await putOrder(desk, id, email, {
    notes: "<i>Leave it at the gate</i>",
    incidents: [{ text: "The courier dropped it." }],
  });
  await putOrder(desk, "H-2", email);
  await desk.api("POST", "/api/v1/refunds", {
    customer_email: email,
    order_id: id,
    reason: "damaged",
    request_id: "history",
  });
  const [refund] = await refundsOf(desk, id);
  await desk.api("POST", `/api/v1/refunds/${refund?.id}/approve`, {
    version: refund?.version,
    amount: "40.00",
  });
  await desk.api("POST", `/api/v1/refunds/${refund?.id}/mark-paid`, {
    reference: "Sample transfer 7",
  });

  await page.goto(`${desk.url}/orders/H-2`);
  await expect(page).toHaveURL(/sign-in/);
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/orders`);
  await page.getByRole("searchbox").fill("h/1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row")).toHaveCount(2);
  await expectAccessible(page);

  await page.getByRole("link", { name: id }).click();
  const history = page.getByRole("article");
  await expect(history).toContainText("lowered from £50.00");
  await expect(history).toContainText("Payment of £40.00 · manual Sample transfer 7");
  await expect(history).toContainText("Approved · admin@example.com");
  await expect(page.getByText("Incident: The courier dropped it.")).toBeVisible();
  await expect(page.getByText("<i>Leave it at the gate</i>")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: email }).click();
  await expect(page.getByText("50% (1 of 2 orders)")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Copy a sign-in link" }).click();
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();

  await page.goto(link, { waitUntil: "networkidle" });
  await expectAccessible(page);
  await page.getByRole("button", { name: "Continue to the chat" }).click();
  await expect(page.getByRole("article", { name: `Refund for order ${id}` })).toContainText(
    "has been paid",
  );

  await page.goto(link);
  await expect(page).toHaveURL(`${desk.url}/chat`);
  await page.context().clearCookies();
  await page.goto(link, { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Continue to the chat" }).click();
  await expect(page.getByText("That link is used or too old.")).toBeVisible();
  await page.getByLabel("The email you ordered with").fill(email);
  await page.getByRole("button", { name: "Email me a link" }).click();
  await expect(page.getByText("Ask the shop for a sign-in link")).toBeVisible();
});

test("a manager corrects what was refunded outside, and a bare date stays that date in New York", async ({
  browser,
  desk,
}) => {
  const order = sampleOrder({
    placed_at: "2026-12-01",
    delivered_at: "2026-12-03",
    refunded_elsewhere: "12.00",
  });
  await desk.api("PUT", `/api/v1/orders/${order.id}`, order);
  const page = await browser.newPage({ timezoneId: "America/New_York" });
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/orders/${order.id}`);
  await expect(page.getByText("3 Dec 2026", { exact: true })).toBeVisible();
  await expect(async () => {
    await page.getByRole("button", { name: "Correct", exact: true }).click({ timeout: 1000 });
    await page.getByLabel("Amount in GBP").fill("1,20", { timeout: 1000 });
  }).toPass();
  await page.getByLabel("Why").fill("A slipped point");
  await page.getByRole("button", { name: "Correct the figure" }).click();
  await expect(page.getByText("£1.20 counts as refunded outside the desk.")).toBeVisible();
  expect((await desk.api("GET", `/api/v1/orders/${order.id}`)).body.refundable).toBe("48.80");
  await page.close();
});
