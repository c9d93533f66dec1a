import type { Page } from "@playwright/test";
import { SignJWT } from "jose";
import type { DeskProcess } from "@/lib/testing/desk-process";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { putOrder, refundsOf, sendForm } from "./customer-steps";
import { expect, expectAccessible, signInAsAdmin, test } from "./fixtures";

/**
 * A shop's site, with the script tag on its page and the route that vouches for `visitor.email`.
 */
async function startShopSite(desk: DeskProcess) {
  const visitor = { email: "", secret: "" };
  const site = await listenOnLoopback(async (request, response) => {
    if (request.url !== "/token") {
      response.setHeader("content-type", "text/html");
      return response.end(
        `<!doctype html><title>Sample shop</title><script src="${desk.url}/widget.js" data-token-url="/token" async></script>`,
      );
    }
    if (!visitor.email) return response.writeHead(401).end();
    const identity = new SignJWT({ email: visitor.email })
      .setProtectedHeader({ alg: "HS256" })
      .setExpirationTime("5m");
    response.end(await identity.sign(new TextEncoder().encode(visitor.secret)));
  });
  // Another name for loopback, so that the browser takes the desk for a third party.
  return { ...site, visitor, origin: site.url.replace("127.0.0.1", "localhost") };
}

async function reopen(page: Page) {
  await page.getByRole("button", { name: "Close the chat" }).click();
  await page.getByRole("button", { name: "Chat with Sample Shop" }).click();
}

test.afterEach(({ desk }) => desk.api("PATCH", "/api/v1/settings", { shop: null, widget: null }));

test("an admin puts the chat on a site, where it needs no cookie and a new visitor sees nothing of the last", async ({
  page,
  desk,
}) => {
  const site = await startShopSite(desk);
  await putOrder(desk, "WIDGET-1", "first-visitor@example.com");
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/settings/chat`);
  await expect(async () => {
    await page
      .getByRole("button", { name: "Show the secret" })
      .click({ timeout: 1000 })
      .catch(() => {});
    site.visitor.secret = await page.getByLabel("REFUND_DESK_SECRET").inputValue({ timeout: 1000 });
  }).toPass();
  await page.getByLabel("Shop name").fill("Sample Shop");
  await page.getByLabel("Colour").fill("#ffe600");
  await page.getByRole("button", { name: "Save the name and colour" }).click();
  await page.getByLabel("Origins").fill(`${site.origin}/account`);
  await page.getByRole("button", { name: "Save the origins" }).click();
  await expect(page.getByLabel("Origins")).toHaveValue(site.origin);
  await expectAccessible(page);
  await page.context().clearCookies();

  const chat = page.frameLocator("iframe");
  await page.goto(site.origin);
  await page.getByRole("button", { name: "Chat with Sample Shop" }).click();
  await expect(chat.getByText("Sign in to chat with us")).toBeVisible();

  site.visitor.email = "first-visitor@example.com";
  await reopen(page);
  await sendForm(chat, "WIDGET-1");
  await chat
    .locator("input[type=file]")
    .setInputFiles({ name: "kettle.png", mimeType: "image/png", buffer: SAMPLE_PHOTO });
  await expect(chat.getByRole("log").getByRole("img", { name: "Your upload" })).toHaveJSProperty(
    "naturalWidth",
    1,
  );
  const [refund] = await refundsOf(desk, "WIDGET-1");
  await desk.api("POST", `/api/v1/refunds/${refund?.id}/reject`, {
    version: refund?.version,
    note: "It is not cracked.",
  });
  await expect(chat.getByRole("article")).toContainText("It is not cracked.");
  await expect(chat.getByRole("heading", { name: "Sample Shop" })).toHaveCSS(
    "color",
    "rgb(0, 0, 0)",
  );
  expect(await page.context().cookies()).toEqual([]);

  await chat.getByRole("textbox", { name: "Message" }).fill("A draft");
  await reopen(page);
  await expect(chat.getByRole("textbox", { name: "Message" })).toHaveValue("A draft");
  site.visitor.email = "second-visitor@example.com";
  await reopen(page);
  await expect(chat.getByText("No conversations yet.").filter({ visible: true })).toBeVisible();
  await expect(chat.getByRole("textbox", { name: "Message" })).toHaveValue("");
  await expect(chat.locator("body")).not.toContainText("WIDGET-1");

  await page.evaluate("RefundDesk.signOut()");
  await expect(chat.getByText("Sign in to chat with us")).toBeVisible();
  await site.close();
});

test("on a site that is not listed, the browser refuses the frame and no button shows", async ({
  page,
  desk,
}) => {
  const site = await startShopSite(desk);
  await desk.api("PATCH", "/api/v1/settings", {
    widget: { origins: ["https://shop.example.com"] },
  });
  const refused = page.waitForEvent("console", (message) =>
    message.text().includes("frame-ancestors"),
  );
  await page.goto(site.origin);
  await refused;
  await expect(page.getByRole("button")).toHaveCount(0);
  await site.close();
});
