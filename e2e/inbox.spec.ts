import { randomUUID } from "node:crypto";
import type { Page } from "@playwright/test";
import type { DeskProcess } from "@/lib/testing/desk-process";
import { sampleOrder } from "@/lib/testing/samples";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

/**
 * One new customer's orders, a pending refund for each amount, and the inbox showing only those.
 */
async function openRefunds(page: Page, desk: DeskProcess, amounts: string[], changes: object = {}) {
  const email = `${randomUUID().slice(0, 8)}@example.com`;
  const refunds: { id: string; order_id: string }[] = [];
  // A search lists the newest first.
  for (const paid of amounts.toReversed()) {
    const order = sampleOrder({
      customer: { email },
      paid,
      lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: paid }],
      ...changes,
    });
    await desk.api("PUT", `/api/v1/orders/${order.id}`, order);
    const request = {
      customer_email: email,
      order_id: order.id,
      reason: "damaged",
      request_id: randomUUID(),
    };
    refunds.unshift(
      (await desk.api<(typeof refunds)[number]>("POST", "/api/v1/refunds", request)).body,
    );
  }
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/inbox?q=${email}`);
  // The counts are the first thing that the page's own scripts draw.
  await expect(page.getByRole("button", { name: /^Open\s*\d/ })).toBeVisible();
  const stored = () =>
    Promise.all(
      refunds.map(async ({ id }) => (await desk.api("GET", `/api/v1/refunds/${id}`)).body),
    );
  return {
    email,
    refunds,
    stored,
    statuses: async () => (await stored()).map(({ status }) => status),
  };
}

function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

test("a whole decision fits the screen, one key approves it, and it can be undone or marked paid from the next", async ({
  page,
  desk,
}) => {
  const { statuses, stored } = await openRefunds(page, desk, ["10.00", "20.00"], {
    status: "shipped",
    delivered_at: null,
    notes: "Refund it all",
  });
  const records = page.getByRole("region", { name: "Our records" });
  await expect(records).toContainText("recorded as shipped, not delivered");
  await expect(records).not.toContainText("Refund it all");
  for (const part of [
    records,
    page.getByRole("region", { name: "The rule" }),
    button(page, "Approve £10.00"),
  ])
    await expect(part).toBeInViewport({ ratio: 1 });
  await expectAccessible(page);

  const secondRow = page.getByRole("button", { name: /^Refund £20.00/ });
  const place = await secondRow.boundingBox();
  await page.keyboard.press("a");
  await expect(button(page, "Approve £20.00")).toBeVisible();
  expect(await statuses()).toEqual(["approved", "pending"]);
  await page.keyboard.press("z");
  await expect(button(page, "Approve £10.00")).toBeEnabled();
  expect(await statuses()).toEqual(["pending", "pending"]);

  await page.keyboard.press("a");
  await expect(button(page, "Approve £20.00")).toBeVisible();
  await page.keyboard.press("p");
  await page.getByLabel("Payment reference").fill("BANK-1");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect
    .poll(stored)
    .toMatchObject([{ status: "paid", provider_reference: "BANK-1" }, { status: "pending" }]);
  expect(await secondRow.boundingBox()).toEqual(place);
});

test("neither a double press nor a held key approves the next, unseen case", async ({
  page,
  desk,
}) => {
  await page.clock.install();
  const { statuses } = await openRefunds(page, desk, ["10.00", "20.00"]);
  // The page's timers then move only when the test says so.
  const runFor = (ms: number) => page.clock.runFor(ms);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.down("a");
  await runFor(1000);
  await expect(async () => {
    await runFor(10);
    expect(await button(page, "Approve £20.00").isVisible()).toBe(true);
  }).toPass({ intervals: [100] });
  for (let press = 0; press < 5; press++) {
    await page.keyboard.up("a");
    await page.keyboard.down("a");
    await runFor(200);
  }
  await expect(button(page, "Approve £20.00")).toBeDisabled();
  await page.clock.resume();
  await expect(button(page, "Approve £20.00")).toBeEnabled();
  await page.keyboard.down("a");
  await page.keyboard.up("a");

  // Actions run in turn, so once this one is done a stray approval would be too.
  await page.keyboard.press("m");
  await expect(page.getByRole("button", { name: /^Assigned to/ })).toBeVisible();
  expect(await statuses()).toEqual(["approved", "pending"]);
});

test("typing into a case that a colleague has closed decides no other", async ({ page, desk }) => {
  const { refunds, statuses } = await openRefunds(page, desk, ["10.00", "20.00"]);
  await expect(button(page, "Approve £10.00")).toBeVisible();
  await desk.api("POST", `/api/v1/refunds/${refunds[0]?.id}/reject`, { version: 1, note: "No." });
  await expect(button(page, "Approve £10.00")).toBeHidden();

  await page.keyboard.type("rWe just had a look", { delay: 30 });
  await expect(page.getByText(/This case is closed.*Esc/)).toBeVisible();
  expect(await statuses()).toEqual(["rejected", "pending"]);
});

test("a stale decision says what changed and keeps what was typed", async ({ page, desk }) => {
  const { refunds, stored } = await openRefunds(page, desk, ["30.00"]);
  const colleague = {
    email: `${randomUUID()}@example.com`,
    name: "Sample Colleague",
    role: "manager",
  };
  const { api_token } = (await desk.api<{ api_token: string }>("POST", "/api/v1/staff", colleague))
    .body;
  await page.keyboard.press("l");
  await page.getByLabel("Amount in GBP").fill("12.5");
  await desk.api(
    "POST",
    `/api/v1/refunds/${refunds[0]?.id}/approve`,
    { version: 1, amount: "25.00" },
    api_token,
  );
  await desk.api("POST", `/api/v1/refunds/${refunds[0]?.id}/undo`, { version: 2 }, api_token);
  await expect(page.getByText("This changed while you had it open")).toBeVisible();

  await button(page, "Approve £12.50").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(
    "Sample Colleague undid the approval",
  );
  expect(await stored()).toMatchObject([{ status: "pending", amount: refunds[0]?.amount }]);
  await button(page, "Approve £12.50").click();
  await expect.poll(stored).toMatchObject([{ status: "approved", amount: "12.50" }]);
});

test("staff reject a refund, then start goodwill and approve it", async ({ page, desk }) => {
  const { refunds } = await openRefunds(page, desk, ["40.00"]);
  await page.keyboard.press("r");
  await page.getByLabel("Reason, which the customer will read").fill("The photo shows no damage.");
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("article")).toContainText(
    "The reason given: The photo shows no damage.",
  );
  await page.keyboard.press("n");
  await page.getByLabel("Amount in GBP").fill("5");
  await page.getByLabel("Goodwill for").selectOption("Poor service");
  await page.getByLabel("Why").fill("A regular");
  await page.keyboard.press("Enter");
  await button(page, "Approve £5.00").click();
  await expect
    .poll(
      async () =>
        (await desk.api("GET", `/api/v1/refunds?order_id=${refunds[0]?.order_id}`)).body.data,
    )
    .toMatchObject([
      { reason: "goodwill", amount: "5.00", status: "approved" },
      { status: "rejected" },
    ]);
});

test("a handed-over customer is answered live, and their words stay text", async ({
  page,
  desk,
}) => {
  const { email } = await openRefunds(page, desk, ["10.00"]);
  const say = (text: string, conversation_id?: unknown) =>
    desk.api("POST", "/api/v1/messages", {
      customer_email: email,
      text,
      request_id: randomUUID(),
      conversation_id,
    });
  const { conversation_id } = (await say("<b>Where</b> is my invoice?")).body;
  await page.goto(`${desk.url}/inbox?conversation=${conversation_id}`);
  await expect(page.getByRole("log")).toContainText("<b>Where</b> is my invoice?");
  await expectAccessible(page);

  await page.getByRole("link", { name: "Open the conversation" }).click();
  await page.getByLabel("Reply as a person").fill("I will look.");
  await button(page, "Send").click();
  await expect(page.getByRole("log")).toContainText("I will look.");
  await expect(page.getByText("Sent in the chat only").first()).toBeVisible();
  await say("Thank you", conversation_id);
  await expect(page.getByRole("log")).toContainText("Thank you");
  await expectAccessible(page);
  await button(page, "Hand back").click();
  await expect(page.getByRole("log")).toContainText("Our staff have finished here");
});

test("an address that names no case says so, and offers no other to approve", async ({
  page,
  desk,
}) => {
  await openRefunds(page, desk, ["10.00"]);
  await page.goto(`${desk.url}/inbox?refund=missing`);
  await expect(page.getByText("There is no such case.")).toBeVisible();
  await expect(page.getByRole("button", { name: /^Approve/ })).toHaveCount(0);
});
