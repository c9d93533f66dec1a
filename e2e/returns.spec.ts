import { ADMIN, startDeskProcess } from "@/lib/testing/desk-process";
import { RETURNS_ADDRESS, THREE_ITEMS } from "@/lib/testing/three-item-return";
import { putOrder, refundsOf } from "./customer-steps";
import { clickUntil, expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

const PHONE = { viewport: { width: 390, height: 800 } };
const RULE = {
  ...{ reason: "changed_mind", percent: 100, text: "Send it back within 30 days." },
  ...{ return_postage: { GBP: "3.95" }, damage_percent: 30 },
};

test("a three-item return: one good, one damaged and one never sent", async ({ page, browser }) => {
  const desk = await startDeskProcess(ADMIN);
  try {
    const settings = { returns: { address: RETURNS_ADDRESS }, policy: { rules: [RULE] } };
    await desk.api("PATCH", "/api/v1/settings", settings);
    await putOrder(desk, "3001", "sender@example.com", THREE_ITEMS);
    await signInAsAdmin(page, desk);
    await page.goto(`${desk.url}/orders/3001`);
    const linkBox = page.getByRole("textbox", { name: "Link" });
    await clickUntil(page.getByRole("button", { name: "Copy a sign-in link" }), linkBox);
    const link = await linkBox.inputValue();
    const chat = await (await browser.newContext()).newPage();
    await chat.goto(link, { waitUntil: "networkidle" });
    await chat.getByRole("button", { name: "Continue to the chat" }).click();

    const order = chat.getByRole("button", { name: "Order 3001" }).filter({ hasText: "Delivered" });
    await clickUntil(chat.getByRole("button", { name: "Refund form", exact: true }), order);
    await order.click();
    for (const name of ["Jeans", "Jumper", "Scarf"])
      await chat.getByRole("checkbox", { name }).check();
    await chat.getByRole("radio", { name: /^Changed/ }).check();
    await chat.getByRole("button", { name: "Send the request" }).click();
    const steps = chat.getByRole("region", { name: /^Return R-/ });
    await expect(steps).toContainText("1 Depot Road");
    await expect(chat.getByRole("log").getByRole("article")).toContainText("waits for your parcel");
    await expect(steps).toContainText("£126.00, less £3.95 (Return postage), comes to £122.05.");
    await steps.getByRole("button", { name: "Add tracking number" }).click();
    await steps.getByLabel("Tracking number").fill("ab 1234 5678 gb");
    await steps.getByRole("button", { name: "Save" }).click();
    await expect(steps).toContainText("AB12345678GB");
    await expectAccessible(chat);
    const slip = await browser.newPage();
    await slip.goto(
      desk.url + (await steps.getByRole("link", { name: "Print the slip" }).getAttribute("href")),
    );
    await expect(slip.getByRole("listitem")).toHaveText(["1 × Jeans", "1 × Jumper", "1 × Scarf"]);

    const warehouse = await (await browser.newContext(PHONE)).newPage();
    await signInAsAdmin(warehouse, desk);
    await warehouse.goto(`${desk.url}/inbox?q=AB12345678GB`);
    await warehouse.getByRole("region", { name: "Queue" }).getByText(/Jeans/).click();
    const receive = async (...counts: string[]) => {
      const more = warehouse.getByRole("button", { name: `More: ${counts[0]}` });
      await clickUntil(warehouse.getByRole("button", { name: "Receive goods" }), more);
      for (const name of counts)
        await warehouse.getByRole("button", { name: `More: ${name}` }).click();
      await warehouse.getByRole("button", { name: /^Record \d/ }).click();
      await expect(warehouse.getByText("Partly back")).toBeVisible();
    };
    await receive("Scarf, good");
    await warehouse.getByRole("button", { name: "Undo", exact: true }).click();
    await expect(warehouse.getByText("Awaited", { exact: true })).toBeVisible();
    await receive("Jeans, good", "Jumper, damaged");
    await expect(warehouse.getByText("This changed while you had it open")).toBeHidden();
    await expect(
      chat.getByRole("paragraph").getByText(/has arrived.*Received damaged: 1 × Jumper/),
    ).toBeVisible();

    await page.goto(warehouse.url());
    await expect(
      page.getByRole("button", { name: "Approve £82.78 for what is back" }),
    ).toBeEnabled();
    await clickUntil(
      page.getByRole("button", { name: "Part or deductions" }),
      page.getByRole("dialog"),
    );
    await page.getByLabel("Reason", { exact: true }).fill("No tags");
    await page.getByLabel("Amount in GBP").fill("2");
    await expectAccessible(page);
    await page.getByRole("dialog").getByRole("button", { name: "Approve £80.78" }).click();
    await expect
      .poll(() => refundsOf(desk, "3001"))
      .toMatchObject([
        { amount: "27.82", status: "pending" },
        { amount: "80.78", status: "approved" },
      ]);
    const [, approved] = await refundsOf(desk, "3001");
    await desk.api("POST", `/api/v1/refunds/${approved?.id}/mark-paid`, { reference: "bank-1" });
    await expect(chat.getByRole("article").filter({ hasText: "£80.78" })).toContainText(
      "£98.18, less £3.95 (Return postage), £11.45 (Damage), and £2.00 (No tags), comes to £80.78.",
    );
    await expect(steps).toContainText("Please send back 1 × Scarf");
    expect((await desk.api("GET", "/api/v1/ledger")).body.data).toMatchObject([
      { amount: "80.78", tax: "13.46" },
    ]);
  } finally {
    await desk.stop();
  }
});
