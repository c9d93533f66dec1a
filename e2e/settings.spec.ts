import type { Page } from "@playwright/test";
import { DAY_MS } from "@/lib/domain/clock";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { type ModelServer, startModelServer } from "@/lib/testing/model-server";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

// A desk of their own: these tests change the policy, and need a model.
let desk: DeskProcess;
let model: ModelServer;

test.beforeAll(async () => {
  test.setTimeout(300_000);
  model = await startModelServer(({ messages }) =>
    messages.at(-1)?.role === "user"
      ? { calls: [["get_order", { order_id: "1001" }]] }
      : { text: "It has shipped." },
  );
  desk = await startDeskProcess({ ...ADMIN, ...model.env, OPENAI_API_KEY: "sample-model-key" });
});

test.afterAll(async () => {
  await desk.stop();
  await model.close();
});

test.beforeEach(({ page }) => signInAsAdmin(page, desk));

const open = (page: Page, path: string) => page.goto(desk.url + path);
const press = (page: Page, name: string) => page.getByRole("button", { name, exact: true }).click();
const settings = async () => (await desk.api("GET", "/api/v1/settings")).body;
const daysAgo = (days: number) => new Date(Date.now() - days * DAY_MS).toISOString();

async function askRefund(id: string, reason: string, order: object) {
  const customer = { email: `${id}@example.com` };
  const lines = [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" }];
  await desk.api("PUT", `/api/v1/orders/${id}`, {
    customer,
    currency: "GBP",
    status: "delivered",
    lines,
    paid: "50.00",
    ...order,
  });
  return (
    await desk.api("POST", "/api/v1/refunds", {
      customer_email: customer.email,
      order_id: id,
      reason,
      request_id: id,
    })
  ).body;
}

test("the checklist names what is missing, and follows the desk", async ({ page }) => {
  await open(page, "/setup");
  await expect(page.getByText("SMTP_URL=")).toBeVisible();
  await expect(page.getByText("scripted has no price")).toBeVisible();
  await expectAccessible(page);
  await press(page, "Save");
  await expect(page.getByLabel("Kind of business")).toHaveAccessibleDescription(/must be chosen/);
  await page.getByLabel("Shop's name").fill("Sample Shop");
  await page.getByLabel("Kind of business").selectOption("Bookings");
  await expect(page.getByText("A cancelled booking is refunded in full.")).toBeVisible();
  await page.getByLabel("Kind of business").selectOption("Keep the rules as they are");
  await press(page, "Save");
  await expect(page.getByText("Customers see “Sample Shop”.")).toBeVisible();
  await press(page, "Keep the default rules");
  await expect(page.getByText("Your policy has 7 rules.")).toBeVisible();
});

test("a model is marked free and tested, and its key is never sent to the browser", async ({
  page,
}) => {
  expect(await (await open(page, "/settings/model"))?.text()).not.toContain("sample-model-key");
  await expectAccessible(page);
  await press(page, "This model is free");
  for (const group of ["Tools", "Each call"]) await page.getByText(group, { exact: true }).click();
  await page.getByLabel("Send email").uncheck();
  await press(page, "Add a parameter");
  await page.getByLabel("Name 1").fill("temperature");
  await page.getByLabel("Value 1").fill("0.2");
  await press(page, "Save changes");
  await expect(page.getByText("In use", { exact: true })).toBeVisible();
  expect(await settings()).toMatchObject({
    model: { input_per_million: "0", output_per_million: "0" },
    tools: { send_email: false },
  });
  await press(page, "Test connection");
  await expect(page.getByText("called a tool and accepted its result")).toBeVisible();
  expect(model.requests).toMatchObject(Array(3).fill({ temperature: 0.2 }));
});

test("a wrong limit is marked at its field, and a newer change is shown before it is replaced", async ({
  page,
}) => {
  await open(page, "/settings/limits");
  await expectAccessible(page);
  const steps = page.getByLabel("Model calls");
  await steps.fill("0");
  await press(page, "Save changes");
  await expect(steps).toHaveAccessibleDescription(/must be at least 1/);
  await expect(steps).toBeFocused();

  await desk.api("PATCH", "/api/v1/settings", { limits: { steps: 12, writes: 2 } });
  await steps.fill("5");
  await steps.press("Enter");
  await expect(page.getByText("admin@example.com changed Limits › Steps to 12")).toBeVisible();
  await expectAccessible(page);
  expect(await settings()).toMatchObject({ limits: { steps: 12 } });
  await press(page, "Save changes");
  await expect.poll(settings).toMatchObject({ limits: { steps: 5, writes: 2 } });

  await open(page, "/settings/history");
  await expect(page.getByRole("definition").first()).toHaveText("was 12 → now 5");
  await expectAccessible(page);
});

test("support gets a limit in a currency", async ({ page }) => {
  await open(page, "/settings/approval");
  await expectAccessible(page);
  const limit = page.getByRole("group", { name: "Support may approve up to" });
  await limit.getByRole("button", { name: "Add a currency" }).click();
  await limit.getByLabel("Currency 1").fill("gbp");
  await limit.getByLabel("Amount 1").fill("100");
  await press(page, "Save changes");
  await expect.poll(settings).toMatchObject({ approval: { support_limit: { GBP: "100" } } });
});

test("a rule change is replayed before it is saved, and rules are added and removed", async ({
  page,
}) => {
  await askRefund("recent", "damaged", { delivered_at: daysAgo(1) });
  await askRefund("old", "damaged", { delivered_at: daysAgo(40) });
  const rules = async () => ((await settings()).policy as { rules: object[] }).rules;
  await open(page, "/settings");
  await expect(page.getByRole("heading", { name: "Rules" })).toBeVisible();
  await expectAccessible(page);
  await press(page, "Edit Damaged");
  await page.getByLabel("Window, in days").fill("45");
  await page.getByLabel("Percent refunded").fill("80");
  await expectAccessible(page);
  await press(page, "Replay past requests");
  await expect(page.getByText("Replayed 2 past requests. 2 outcomes would change.")).toBeVisible();
  await expect(page.getByText("£30.00 more")).toBeVisible();
  await expectAccessible(page);
  expect((await rules())[0]).toMatchObject({ percent: 100 });
  await press(page, "Save the rule");
  await expect(page.getByText("80% · within 45 days")).toBeVisible();
  await expect(page.getByRole("button", { name: "Edit Damaged" })).toBeFocused();

  await press(page, "Add a rule");
  await page.getByLabel("Reason").fill("Missing part");
  await page.getByLabel("Wording").fill("A missing part is refunded.");
  await press(page, "Replay past requests");
  await press(page, "Save the rule");
  await press(page, "Edit Missing part");
  await press(page, "Remove…");
  await press(page, "Remove the rule");
  await expect.poll(rules).toHaveLength(7);
});

test("a help page is written, found, changed with a diff, and deleted", async ({ page }) => {
  await open(page, "/settings/help/new");
  await expectAccessible(page);
  await page.getByLabel("Title").fill("Returns <b>by post</b>");
  await page.getByLabel("Text").fill("Post parcels to our blue warehouse.");
  await press(page, "Save the page");
  await page.getByLabel("Question").fill("where does my parcel go");
  await press(page, "Search");
  await expect(page.getByRole("heading", { name: "Returns <b>by post</b>" })).toBeVisible();
  await expectAccessible(page);

  const link = page.getByRole("link", { name: "Returns <b>by post</b>" });
  await link.click();
  await page.getByLabel("Text").fill("Post parcels to our green warehouse.");
  const theirs = { title: "Returns <b>by post</b>", body: "Post parcels to our red warehouse." };
  await desk.api("PUT", `/api/v1/help-pages/${page.url().split("/").at(-1)}`, theirs);
  await press(page, "Save the page");
  await expect(page.getByText("changed this page after you opened it")).toBeVisible();
  await expect(page.getByRole("insertion")).toHaveText("now red");
  await press(page, "Save the page");
  await link.click();
  await expect(page.getByRole("insertion").first()).toHaveText("now green");
  await expectAccessible(page);
  await press(page, "Delete");
  await press(page, "Delete the page");
  await expect(page.getByText("No help pages")).toBeVisible();
});

test("a standing approval approves a late order within its caps, and can be ended", async ({
  page,
}) => {
  const late = { promised_at: daysAgo(2), delivered_at: daysAgo(1) };
  const byHand = await askRefund("late-1", "late", late);
  await desk.api("POST", `/api/v1/refunds/${byHand.id}/approve`, { version: 1, look_ms: 1800 });
  await open(page, "/approvals");
  await expect(page.getByRole("row", { name: /^Late/ })).toContainText("1.8 s");
  await press(page, "Give a standing approval for Late");
  await press(page, "Approve these in my name");
  await expect(page.getByLabel("Currency")).toHaveAccessibleDescription(/must be a currency code/);
  await expectAccessible(page);
  for (const [name, value] of Object.entries({
    Currency: "GBP",
    "Each refund": "£10",
    "Each customer": "20",
    "Each day": "15",
  })) {
    await page.getByLabel(name).fill(value);
  }
  await press(page, "Approve these in my name");
  await expect(page.getByRole("button", { name: "End it now" })).toBeVisible();

  await askRefund("late-2", "late", late);
  await askRefund("late-3", "late", late);
  await expect(async () => {
    await page.reload();
    await expect(page.getByRole("row", { name: /late-3/ })).toContainText(
      "cap of £15.00 for each day",
      { timeout: 500 },
    );
  }).toPass();
  expect((await desk.api("GET", "/api/v1/refunds?order_id=late-2")).body).toMatchObject({
    data: [{ status: "approved" }],
  });
  await expectAccessible(page);
  await press(page, "End it now for Late");
  await expect(page.getByRole("region", { name: "Ended standing approvals" })).toContainText(
    "ended it",
  );
});

test("a form warns of unsaved edits, and Back never puts old values back", async ({ page }) => {
  await open(page, "/settings/chat");
  await page.getByLabel("Shop name").fill("Renamed Shop");
  await expect(page.getByRole("figure")).toContainText("Renamed Shop");
  const asked = page.waitForEvent("dialog").then((dialog) => dialog.dismiss());
  await page.getByRole("link", { name: "Orders" }).click();
  await asked;
  await press(page, "Save the name and colour");
  await expect.poll(settings).toMatchObject({ shop: { name: "Renamed Shop" } });
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Orders" }).click();
  await page.waitForURL("**/orders");
  await page.goBack();
  await page.getByLabel("Colour").fill("#112233");
  await press(page, "Save the name and colour");
  await expect.poll(settings).toMatchObject({ shop: { name: "Renamed Shop", colour: "#112233" } });
});
