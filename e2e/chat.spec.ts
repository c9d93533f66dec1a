import type { Page } from "@playwright/test";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";
import { startModelServer, type Turn } from "@/lib/testing/model-server";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { type SentMail, startSmtpServer } from "@/lib/testing/smtp-server";
import { putOrder, refundsOf, say, sendForm } from "./customer-steps";
import { test as base, expect, expectAccessible } from "./fixtures";

interface Shop extends DeskProcess {
  mails: SentMail[];
  /** The model's next turns. With none, the desk is in guided mode. */
  script(...turns: (Turn | Promise<Turn>)[]): Promise<void>;
}

const test = base.extend<object, { shop: Shop }>({
  shop: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      let turns: (Turn | Promise<Turn>)[] = [];
      const model = await startModelServer(
        () => turns.shift() ?? { raw: { status: 400, body: {} } },
      );
      const smtp = await startSmtpServer();
      const desk = await startDeskProcess({ ...ADMIN, ...model.env, ...smtp.env });
      const script: Shop["script"] = async (...next) => {
        turns = next;
        const free = { input_per_million: "0", output_per_million: "0" };
        await desk.api("PATCH", "/api/v1/settings", {
          mode: next.length > 0 ? "agent" : "guided",
          model: free,
          approval: { undo_seconds: 0 },
        });
      };
      await use({ ...desk, mails: smtp.received, script });
      await desk.stop();
      await Promise.all([model.close(), smtp.close()]);
    },
    { scope: "worker", timeout: 300_000 },
  ],
});

async function signInByMail(page: Page, shop: Shop, email: string) {
  const link = () =>
    /http\S+/.exec(shop.mails.find(({ to }) => to.includes(email))?.text ?? "")?.[0];
  await page.goto(`${shop.url}/chat`, { waitUntil: "networkidle" });
  await page.getByLabel("The email you ordered with").fill(email);
  await page.getByRole("button", { name: "Email me a link" }).click();
  await expect.poll(link).toBeDefined();
  await page.goto(link() ?? "", { waitUntil: "networkidle" });
  await page.getByRole("button", { name: "Continue to the chat" }).click();
  await expect(page.getByText("No conversations yet.").filter({ visible: true })).toBeVisible();
}

test("a customer asks in words, sees the work, and the card follows the refund to paid without a reload", async ({
  page,
  shop,
}) => {
  let goOn = (_turn: Turn) => {};
  const heldTurn = new Promise<Turn>((resolve) => (goOn = resolve));
  await putOrder(shop, "4412", "words@example.com");
  await shop.script({ calls: [["get_order", { order_id: "4412" }]] }, heldTurn, {
    text: "Sorry about the <b>kettle</b>.",
  });
  await signInByMail(page, shop, "words@example.com");
  await expectAccessible(page);

  await say(page, "My kettle came cracked.");
  await expect(page.getByText("Looking up order 4412")).toBeVisible();
  await page.reload();
  await expect(page.getByText("Looking up order 4412")).toBeVisible();
  goOn({ calls: [["issue_refund", { order_id: "4412", reason: "damaged" }]] });
  const card = page.getByRole("article", { name: "Refund for order 4412" });
  await expect(card).toContainText("Pending review");
  await expect(page.getByRole("log")).toContainText("Sorry about the <b>kettle</b>.");
  await expectAccessible(page);

  const [refund] = await refundsOf(shop, "4412");
  await shop.api("POST", `/api/v1/refunds/${refund?.id}/approve`, { version: refund?.version });
  await expect(card).toContainText("has not been paid yet");
  await shop.api("POST", `/api/v1/refunds/${refund?.id}/mark-paid`, {
    reference: "Sample transfer",
  });
  await expect(card).toContainText("has been paid");
  // The approval's own mail may or may not have gone first.
  await expect
    .poll(() => shop.mails.filter(({ text }) => text.includes("order 4412 has been paid")).length)
    .toBe(1);
});

test("on a phone with no model, the form does the whole job: a refund, a repeat, another unit, a no and a person", async ({
  page,
  shop,
}) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await putOrder(shop, "MUGS", "form@example.com", {
    lines: [{ id: "1", name: "Mug", quantity: 2, unit_price: "25.00" }],
  });
  await putOrder(shop, "OLD", "form@example.com", {
    placed_at: "2020-01-01",
    delivered_at: "2020-01-02",
  });
  await shop.script();
  await signInByMail(page, shop, "form@example.com");
  await page.getByRole("button", { name: "Request a refund" }).click();
  await page.getByRole("button", { name: "Order MUGS" }).click();
  await page.getByRole("radio", { name: /^Damaged/ }).check();
  await page.getByRole("button", { name: "Send the request" }).click();
  await expect(page.getByText("Tick what the refund is for.")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Back to the chat" }).click();

  await sendForm(page, "MUGS", "Mug");
  await sendForm(page, "MUGS", "Mug");
  await expect(page.getByRole("log")).toContainText("It is the same refund");
  expect(await refundsOf(shop, "MUGS")).toHaveLength(1);
  await page.getByRole("button", { name: "Yes, it is for another" }).click();
  await expect
    .poll(() => refundsOf(shop, "MUGS"))
    .toMatchObject([{ amount: "25.00" }, { amount: "25.00" }]);

  await sendForm(page, "OLD");
  await expect(page.getByRole("log")).toContainText(
    "Damaged or faulty items are refunded in full within 30 days.",
  );
  await page.getByRole("button", { name: "Ask a person to look at this" }).click();
  await expect(page.getByText("Waiting for our staff", { exact: true })).toBeVisible();

  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mug.png", mimeType: "image/png", buffer: SAMPLE_PHOTO });
  await expect(page.getByRole("log").getByRole("img", { name: "Your upload" })).toHaveJSProperty(
    "naturalWidth",
    1,
  );
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "mug.png", mimeType: "image/png", buffer: Buffer.from("Only text") });
  await expect(page.getByText("That file is not a photo.")).toBeVisible();
});

test("a message whose answer is lost stays on the page, and sending it again stores it once", async ({
  page,
  shop,
}) => {
  await putOrder(shop, "LOST", "lost@example.com");
  await shop.script();
  await signInByMail(page, shop, "lost@example.com");
  await shop.api("POST", "/api/v1/refunds", {
    customer_email: "lost@example.com",
    order_id: "LOST",
    reason: "damaged",
    request_id: "lost",
  });
  await expect(page.getByRole("article", { name: "Refund for order LOST" })).toBeVisible();

  await page.getByRole("textbox", { name: "Message" }).fill("x".repeat(MAX_MESSAGE_LENGTH + 2));
  await expect(page.getByText("That is 2 characters too long.")).toBeVisible();
  await expect(page.getByRole("button", { name: "Send", exact: true })).toBeDisabled();

  await page.route("**/chat", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await say(page, "Is anyone there?");
  await page.getByRole("button", { name: "Send again" }).click();
  await expect(page.getByRole("button", { name: "Use the refund form" })).toBeVisible();
  await expect(
    page.getByRole("region", { name: "Chat" }).getByText("Is anyone there?"),
  ).toHaveCount(1);
  await expect(
    page.getByRole("navigation", { name: "Your conversations" }).getByRole("button"),
  ).toHaveCount(1);
});

test("a cancellation waits for the customer's click, is only called requested, and can be restored", async ({
  page,
  shop,
}) => {
  await putOrder(shop, "TOUR", "cancel@example.com", {
    status: "placed",
    delivered_at: null,
    starts_at: "2099-01-01T10:00:00Z",
  });
  await shop.script(
    { calls: [["cancel_order", { order_id: "TOUR" }]] },
    { text: "Please confirm on the card." },
  );
  await signInByMail(page, shop, "cancel@example.com");
  await say(page, "Please cancel my tour.");
  const card = page.getByRole("article", { name: "Cancel order TOUR" });
  await expect(card).toContainText("£50.00, if our staff approve it");
  await expectAccessible(page);
  await card.getByRole("button", { name: "Confirm the cancellation" }).click();
  await expect(card).toContainText("is requested, and waits for our staff");
  await card.getByRole("button", { name: "Restore it" }).click();
  await expect(card).toContainText("was taken back");
  expect((await refundsOf(shop, "TOUR")).filter(({ status }) => status !== "withdrawn")).toEqual(
    [],
  );
});

test("choosing Cancelled in the form previews a cancellation, on the shop's clock", async ({
  page,
  shop,
}) => {
  await putOrder(shop, "TRIP", "form-cancel@example.com", {
    status: "placed",
    delivered_at: null,
    starts_at: "2099-01-12T20:00:00Z",
  });
  await shop.script();
  await shop.api("PATCH", "/api/v1/settings", { shop: { time_zone: "America/New_York" } });
  await signInByMail(page, shop, "form-cancel@example.com");
  await page
    .getByRole("button", { name: /refund form|Request a refund/ })
    .first()
    .click();
  await page.getByRole("button", { name: /TRIP/ }).click();
  await page.getByRole("radio", { name: /^Cancelled/ }).check();
  await page.getByRole("button", { name: "Review the cancellation" }).click();
  const card = page.getByRole("article", { name: "Cancel order TRIP" });
  await expect(card).toContainText("12 Jan 2099, 15:00 (America/New_York)");
  expect(await refundsOf(shop, "TRIP")).toEqual([]);
  await shop.api("PATCH", "/api/v1/settings", { shop: { time_zone: null } });
});

test("a customer changes a request, questions its refusal, and withdraws another", async ({
  page,
  shop,
}) => {
  const email = "change@example.com";
  const lines = [{ id: "1", name: "Mug", quantity: 4, unit_price: "10.00" }];
  await page.setViewportSize({ width: 390, height: 800 });
  await putOrder(shop, "FOUR", email, { lines, paid: "40.00" });
  await shop.script();
  await signInByMail(page, shop, email);
  const press = (name: string) => page.getByRole("button", { name, exact: true }).last().click();
  const waiting = async () =>
    (await refundsOf(shop, "FOUR")).filter(({ status }) => status === "pending");

  await sendForm(page, "FOUR", "Mug");
  await press("Change request");
  await page.getByLabel("Quantity of Mug").fill("3");
  await expectAccessible(page);
  await press("Change the request");
  await expect.poll(waiting).toMatchObject([{ amount: "30.00" }]);
  await sendForm(page, "FOUR", "Mug");
  await expect(page.getByText("is still waiting. Change it")).toBeVisible();
  await press("Yes, change my request");
  await expect.poll(waiting).toMatchObject([{ amount: "10.00" }]);
  await expect(page.getByText("is still waiting. Change it")).toBeHidden();
  await press("Withdraw");
  await expectAccessible(page);
  await press("Yes, withdraw it");
  await expect.poll(waiting).toEqual([]);

  await sendForm(page, "FOUR", "Mug");
  await expect.poll(waiting).toHaveLength(1);
  const [{ id, version }] = await waiting();
  await shop.api("POST", `/api/v1/refunds/${id}/reject`, { version, note: "No fault found." });
  await press("Ask a person to look at this");
  await expect(page.getByText("Waiting for our staff", { exact: true })).toBeVisible();

  const conversation = page.url();
  await page.context().clearCookies();
  await page.goto(conversation, { waitUntil: "networkidle" });
  await page.getByLabel("The email you ordered with").fill(email);
  await press("Email me a link");
  const link = () =>
    shop.mails.map(({ text }) => /http\S+token=\S+&c=\S+/.exec(text)?.[0]).find(Boolean);
  await expect.poll(link).toBeDefined();
  await page.goto(link() ?? "", { waitUntil: "networkidle" });
  await press("Continue to the chat");
  await expect(page).toHaveURL(conversation);
});

test("on a bad line no message vanishes or splits the chat, and drafts stay where they were typed", async ({
  page,
  shop,
}) => {
  const email = "bad-line@example.com";
  await shop.script();
  await putOrder(shop, "LINE-1", email);
  await signInByMail(page, shop, email);
  const box = page.getByRole("textbox", { name: "Message" });
  const chat = page.getByRole("region", { name: "Chat" });
  const conversations = page.getByRole("navigation", { name: "Your conversations" });

  await page.context().setOffline(true);
  await say(page, "First words");
  await expect(page.getByRole("button", { name: "Send again" })).toBeVisible();
  await page.context().setOffline(false);
  await say(page, "Second words");
  await expect(page.getByRole("log")).toContainText("Second words");
  await page.getByRole("button", { name: "Send again" }).click();
  await expect(page.getByRole("log")).toContainText("First words");
  await expect(conversations.getByRole("button")).toHaveCount(1);

  let letReadsThrough = () => {};
  const reads = new Promise<void>((resolve) => {
    letReadsThrough = resolve;
  });
  await page.route("**/api/chat/conversations/*", (route) => reads.then(() => route.continue()));
  await say(page, "Third words");
  await expect(page.getByText("Sending…")).toBeHidden();
  await expect(chat.getByText("Third words")).toHaveCount(1);
  letReadsThrough();
  await expect(page.getByRole("log")).toContainText("Third words");
  await expect(chat.getByText("Third words")).toHaveCount(1);

  await box.fill("A draft");
  await page.getByRole("button", { name: "Refund form", exact: true }).click();
  await page.getByRole("button", { name: "Order LINE-1" }).click();
  await page.getByLabel("Anything to add?").fill("It leaks");
  await page.goBack();
  await expect(box).toHaveValue("A draft");
  await page.getByRole("button", { name: "New conversation" }).click();
  await expect(box).toHaveValue("");
  await conversations.getByRole("button").first().click();
  await expect(box).toHaveValue("A draft");
  await page.getByRole("button", { name: "Refund form", exact: true }).click();
  await expect(page.getByLabel("Anything to add?")).toHaveValue("It leaks");

  await page.getByLabel("Language").selectOption("Français");
  await expect(page.getByLabel("Quelque chose à ajouter")).toHaveValue("It leaks");
  await page.reload();
  await expect(page.getByText("Traduit par un modèle")).toBeVisible();
});
