import { readFileSync } from "node:fs";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import {
  type ModelServer,
  type SeenRequest,
  startModelServer,
  type Turn,
} from "@/lib/testing/model-server";
import { CUSTOMER_EMAIL, sampleOrder } from "@/lib/testing/samples";
import { expect, expectAccessible, signInAsAdmin, signInToDemo, test } from "./fixtures";

let model: ModelServer;
let shop: DeskProcess;

const usage = { input: 1000, output: 100, cached: 400 };

function script({ messages }: SeenRequest): Turn | Promise<Turn> {
  if (JSON.stringify(messages).includes("Take your time")) return new Promise(() => {});
  if (messages.at(-1)?.role === "tool")
    return { text: "I have asked our staff to review a refund.", usage };
  return { calls: [["issue_refund", { order_id: "K-1", reason: "damaged" }]], usage };
}

function send(text: string) {
  return shop.api<{ refund_ids: string[]; stop_reason: string }>("POST", "/api/v1/messages", {
    customer_email: CUSTOMER_EMAIL,
    text,
    request_id: text,
  });
}

test.beforeAll(async () => {
  test.setTimeout(300_000);
  model = await startModelServer(script);
  shop = await startDeskProcess({ ...ADMIN, ...model.env });
  await shop.api("PATCH", "/api/v1/settings", {
    mode: "agent",
    model: { input_per_million: "10", output_per_million: "50" },
    limits: { cost: "0.50", daily_cost: "1", seconds: 600 },
    alerts: { ceiling_percent: 1 },
  });
  await shop.api("PUT", "/api/v1/orders/K-1", sampleOrder({ id: "K-1" }));
  const [refundId] = (await send("My kettle <b>leaks</b>")).body.refund_ids;
  await shop.api("POST", `/api/v1/refunds/${refundId}/approve`, { version: 1, amount: "30.00" });
  expect(
    (await shop.api("POST", `/api/v1/refunds/${refundId}/mark-paid`, { reference: "bank-77" }))
      .status,
  ).toBe(200);
});

test.afterAll(async () => {
  await shop.stop();
  await model.close();
});

test.beforeEach(({ page }) => signInAsAdmin(page, shop));

test("a manager goes from a figure to its runs, to each step, to who decided", async ({ page }) => {
  await page.goto(`${shop.url}/dashboard`);
  await expect(page.getByRole("link", { name: /^Total cost/ })).toContainText("$0.03");
  await page.getByRole("application", { name: "Cost of each day" }).focus();
  await page.keyboard.press("ArrowRight");
  await expect(page.getByRole("status").filter({ hasText: "$0.00 for 0 runs" })).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: /^Completed/ }).click();
  await expect(page.getByLabel("Stop reason", { exact: true })).toHaveValue("completed");
  await expectAccessible(page);
  await page.getByRole("link", { name: "My kettle <b>leaks</b>" }).click();
  await expect(page.getByRole("list", { name: "Use of the limits" })).toContainText(
    "$0.03 of $0.50",
  );
  await expect(page.getByRole("tabpanel")).toContainText(/1,000 \(400 cached\).*req_1/);
  await page.getByRole("tab", { name: /Model call 1/ }).press("ArrowDown");
  await expect(page.getByRole("tabpanel")).toContainText('"reason": "damaged"');
  await expect(page.getByRole("listitem").filter({ hasText: "Refund of £30.00" })).toContainText(
    /Lowered from£50.00.*Paid£30.00.*bank-77/,
  );
  await expectAccessible(page);
});

test("money refunded and time to decision open their rows, and a bad period is named", async ({
  page,
}) => {
  for (const figure of [/^Damaged.* paid/, /^Median time to decision/]) {
    await page.goto(`${shop.url}/dashboard`);
    await page.getByRole("link", { name: figure }).click();
    await expect(page.getByRole("row", { name: /K-1 Damaged £30.00/ })).toBeVisible();
    await expectAccessible(page);
  }
  await page.goto(`${shop.url}/dashboard?from=2026-12-02&to=2026-12-01`);
  await expect(page.getByText("must not be before the first day")).toBeVisible();
});

test("a refund rate opens its case in the inbox, and contacts open their list", async ({
  page,
}) => {
  await page.goto(`${shop.url}/dashboard`);
  await page.getByRole("link", { name: /^Damaged 1 case/ }).click();
  await expect(page.getByRole("list", { name: "Cases" }).getByRole("listitem")).toHaveCount(1);
  await page.goBack();
  await page.getByRole("link", { name: /^Contacts 1/ }).click();
  await expect(page.getByRole("link", { name: "My kettle <b>leaks</b>" })).toBeVisible();
  await expectAccessible(page);
});

test("a running trace is live, and Stop ends the run", async ({ page }) => {
  const answer = send("Take your time");
  await expect.poll(() => JSON.stringify(model.requests)).toContain("Take your time");
  await page.goto(`${shop.url}/runs?stop_reason=running`);
  await page.getByRole("link", { name: "Take your time" }).click();
  await expect(page.getByRole("tab", { name: /Under way/ })).toBeVisible();
  await page.getByRole("button", { name: "Stop this run" }).click();
  await expect(page.getByText("Stopped by staff", { exact: true })).toBeVisible();
  await expect(page.getByRole("tabpanel")).toContainText("estimated");
  expect((await answer).body.stop_reason).toBe("stopped");
});

test("an alert is dismissed, and the audit log finds and exports that", async ({ page }) => {
  await page.goto(`${shop.url}/alerts`);
  const alert = page.getByRole("listitem").filter({ hasText: "of the $1.00 ceiling" });
  await expect(alert).toBeVisible();
  await expectAccessible(page);
  await alert.getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByText("No open alerts")).toBeVisible();
  await page.goto(`${shop.url}/audit`);
  await page.getByLabel("Search").fill("ceiling dismissed");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("row")).toHaveText([/When/, /Alert: dismissed/]);
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Export as CSV" }).click();
  const lines = readFileSync(await (await download).path(), "utf8")
    .trim()
    .split("\r\n");
  expect(lines).toEqual([
    expect.stringContaining("actor_name"),
    expect.stringContaining("alert.dismissed"),
  ]);
});

test("the demo's history is labelled, and support may open a trace but no other of these pages", async ({
  page,
  demo,
}) => {
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/dashboard`);
  await expect(page.getByText("Scripted model", { exact: true })).toBeVisible();
  await expect(page.getByText("Demo payments").first()).toBeVisible();
  await page.goto(`${demo.url}/runs?scripted=true`);
  const trace = await page.getByRole("table").getByRole("link").first().getAttribute("href");
  await signInToDemo(page, demo, "support");
  await page.goto(demo.url + trace);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("Scripted model");
  for (const path of [
    "/runs",
    "/dashboard",
    "/dashboard/refunded",
    "/dashboard/decisions",
    "/dashboard/contacts",
    "/alerts",
    "/audit",
  ]) {
    await page.goto(demo.url + path);
    await expect(page.getByText("That page needs the manager role")).toBeVisible();
  }
});
