import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import { sampleOrder } from "@/lib/testing/samples";
import { expect, signInAsAdmin, test } from "./fixtures";

const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

test("of two replies the second is refused, shows the first, and keeps its text", async ({
  page,
  desk,
}) => {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  const message = {
    customer_email: email,
    text: "Can I swap the jeans for a 32?",
    request_id: randomUUID(),
  };
  await desk.api("POST", "/api/v1/messages", message);
  const [found] = (await desk.api("GET", `/api/v1/cases?customer_email=${email}`)).body.data;
  expect(found.title).toContain("swap the jeans");
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?case=${found.id}`);
  await expect(page.getByRole("button", { name: /^Open\s*\d/ })).toBeVisible();
  await button(page, "Reply and close").click();
  await page.getByLabel("Message to the customer").fill("No.");

  const reply = { version: found.version, text: "Yes.", close: true };
  expect((await desk.api("POST", `/api/v1/cases/${found.id}/reply`, reply)).body.stage).toBe(
    "closed",
  );
  expect((await desk.api("POST", `/api/v1/cases/${found.id}/reply`, reply)).status).toBe(409);
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    /already closed this case.*“Yes\.”/,
  );
  await expect(page.getByLabel("Message to the customer")).toHaveValue("No.");
});

test("after approving and paying in the inbox, Back shows the order as it is now", async ({
  page,
  desk,
}) => {
  const order = sampleOrder({ customer: { email: `${randomUUID().slice(0, 8)}@example.com` } });
  await desk.api("PUT", `/api/v1/orders/${order.id}`, order);
  const request = { customer_email: order.customer.email, order_id: order.id, reason: "damaged" };
  await desk.api("POST", "/api/v1/refunds", { ...request, request_id: randomUUID() });
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/orders/${order.id}`);
  await page.getByRole("link", { name: "Open in the inbox" }).click();
  await expect(page.getByRole("button", { name: /^Open\s*\d/ })).toBeVisible();
  await button(page, "With a message").click();
  await page.getByLabel("Message to the customer").fill("Sorry about the kettle.");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("dialog")).toBeHidden();
  await button(page, "Mark paid").last().click();
  await page.getByLabel("Payment reference").fill("BANK-7");
  await page.keyboard.press("Enter");
  await expect(page.getByText(/Marked £50.00 paid/).first()).toBeVisible();
  await page.goBack();
  await expect(page.getByText("£50.00 paid back")).toBeVisible();
});

test("a reply that was begun before a colleague's is refused once, on the conversation's page too", async ({
  page,
  desk,
}) => {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  await desk.api("POST", "/api/v1/messages", {
    customer_email: email,
    text: "Can I?",
    request_id: randomUUID(),
  });
  const colleague = {
    email: `${randomUUID()}@example.com`,
    name: "Sample Colleague",
    role: "support",
  };
  const { api_token } = (await desk.api("POST", "/api/v1/staff", colleague)).body;
  const [found] = (await desk.api("GET", `/api/v1/cases?customer_email=${email}`)).body.data;
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?case=${found.id}`);
  await expect(page.getByRole("button", { name: /^Open\s*\d/ })).toBeVisible();
  await page.getByRole("link", { name: "Open the conversation" }).click();
  await page.getByLabel("Reply as a person").fill("No.");
  await desk.api(
    "POST",
    `/api/v1/cases/${found.id}/reply`,
    { version: found.version, text: "Yes." },
    api_token,
  );
  await expect(page.getByRole("log")).toContainText("Yes.");

  await button(page, "Send").click();
  await expect(page.getByText("Sample Colleague has just answered")).toBeVisible();
  await expect(page.getByRole("log")).not.toContainText("No.");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText("No.");
});

test("a case with a second request stays on screen after the first is decided", async ({
  page,
  desk,
}) => {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  const lines = ["50.00", "30.00"].map((unit_price) => ({
    id: unit_price,
    name: "Kettle",
    quantity: 1,
    unit_price,
  }));
  const orders = [{ lines, paid: "80.00" }, {}].map((more) =>
    sampleOrder({ customer: { email }, ...more }),
  );
  for (const order of orders.toReversed()) {
    await desk.api("PUT", `/api/v1/orders/${order.id}`, order);
    for (const { id } of order.lines) {
      const request = {
        customer_email: email,
        order_id: order.id,
        reason: "damaged",
        request_id: randomUUID(),
      };
      await desk.api("POST", "/api/v1/refunds", {
        ...request,
        items: [{ line_id: id, quantity: 1 }],
      });
    }
  }
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?q=${email}`);
  await expect(page.getByRole("button", { name: /^Open\s*\d/ })).toBeVisible();
  await button(page, "Approve £50.00").click();
  await expect(button(page, "Approve £30.00")).toBeEnabled();
});
