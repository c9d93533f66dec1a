import type { Page } from "@playwright/test";
import { SignJWT } from "jose";
import type { DeskProcess } from "@/lib/testing/desk-process";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { putOrder, refundsOf, say, sendForm } from "./customer-steps";
import {
  clickUntil,
  expect,
  expectAccessible,
  leaveAndReturn,
  signInAsAdmin,
  test,
} from "./fixtures";

/** The kinds of rule that themes have: resets, tidying, and a body that slides. */
const THEME = `
  a:empty, div:empty, section:empty, p:empty, :not(:defined) { display: none !important }
  * { box-sizing: inherit; margin: 0; letter-spacing: 0.06rem }
  html { font-size: 62.5% }
  body { display: grid; min-height: 200vh; transform: translateX(0); overflow-x: hidden }
  button, iframe { width: 100% !important; max-width: 10px; position: static !important }`;

/**
 * A shop's site, with the script tag on its page and the route that vouches for `visitor.email`.
 */
async function startShopSite(desk: DeskProcess) {
  const visitor = { email: "", secret: "", answered: Promise.resolve(), failure: 0 };
  const site = await listenOnLoopback(async (request, response) => {
    const sign = () =>
      new SignJWT({ email: visitor.email })
        .setProtectedHeader({ alg: "HS256" })
        .setExpirationTime("5m")
        .sign(new TextEncoder().encode(visitor.secret));
    if (request.url !== "/token") {
      const identity =
        request.url === "/inline" ? `data-token="${await sign()}"` : 'data-token-url="/token"';
      response.setHeader("content-type", "text/html");
      return response.end(
        `<!doctype html><title>Sample shop</title><style>${THEME}</style><body><script src="${desk.url}/widget.js" ${identity} async></script>`,
      );
    }
    await visitor.answered;
    if (visitor.failure) return response.writeHead(visitor.failure, { location: "/login" }).end();
    if (!visitor.email) return response.writeHead(401).end();
    response.end(await sign());
  });
  // Another name for loopback, so that the browser takes the desk for a third party.
  return { ...site, visitor, origin: site.url.replace("127.0.0.1", "localhost") };
}

async function shownSecret(page: Page) {
  let secret = "";
  await expect(async () => {
    await page
      .getByRole("button", { name: "Show the secret" })
      .click({ timeout: 1000 })
      .catch(() => {});
    secret = await page.getByLabel("REFUND_DESK_SECRET").inputValue({ timeout: 1000 });
  }).toPass();
  return secret;
}

/** A site that the desk lists and whose route holds the secret. `own` is the desk's own host name. */
async function startListedSite(page: Page, desk: DeskProcess, host: "other" | "own" = "other") {
  const site = await startShopSite(desk);
  const origins = [host === "own" ? site.url : site.origin];
  await desk.api("PATCH", "/api/v1/settings", { widget: { origins } });
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/settings/chat`);
  site.visitor.secret = await shownSecret(page);
  return site;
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
  site.visitor.secret = await shownSecret(page);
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

test("after Back or another tab, the chat is hidden until the shop says who is there", async ({
  playwright,
  launchOptions,
  desk,
}) => {
  // Playwright turns the page cache off, and real browsers have it on.
  const browser = await playwright.chromium.launch({
    ...launchOptions,
    ignoreDefaultArgs: ["--disable-back-forward-cache"],
  });
  const page = await browser.newPage();
  const site = await startListedSite(page, desk, "own");
  site.visitor.email = "leaving-visitor@example.com";
  await page.goto(site.url);
  await page.getByRole("button", { name: /^Chat with/ }).click();
  const read = page.waitForRequest(/api\/chat\/conversations/);
  const chat = page.frameLocator("iframe");
  await say(chat, "My private words");
  const headers = { "x-desk-pass": (await read).headers()["x-desk-pass"] ?? "" };
  const passStatus = async () => (await fetch(`${desk.url}/api/chat/orders`, { headers })).status;
  await expect(chat.getByRole("log")).toContainText("My private words");
  await chat.getByRole("textbox", { name: "Message" }).fill("A draft");
  await leaveAndReturn(page);
  await expect(chat.getByRole("textbox", { name: "Message" })).toBeFocused();
  await expect(chat.getByRole("textbox", { name: "Message" })).toHaveValue("A draft");
  expect(await passStatus()).toBe(200);

  // Playwright loses a frame that comes back from the page cache, so the browser is asked directly.
  const session = await page.context().newCDPSession(page);
  const readable = async () => {
    const { frameTree } = await session.send("Page.getFrameTree");
    const frameId = frameTree.childFrames?.[0]?.frame.id;
    const { nodes } = await session.send("Accessibility.getFullAXTree", { frameId });
    return nodes.map(({ name }) => name?.value).join(" ");
  };
  expect(await readable()).toContain("My private words");
  await page.evaluate(
    "addEventListener('pageshow', (event) => { document.title = 'Cached: ' + event.persisted })",
  );
  await page.goto(`${site.url}/account`);
  let answer = () => {};
  site.visitor.answered = new Promise((resolve) => {
    answer = resolve;
  });
  site.visitor.email = "arriving-visitor@example.com";
  await page.goBack({ waitUntil: "commit" });
  await expect.poll(() => page.title()).toBe("Cached: true");
  expect(await readable()).toContain("Signing you in");
  expect(await readable()).not.toContain("My private words");
  answer();
  await expect.poll(readable).toContain("No conversations yet.");
  expect(await readable()).not.toContain("My private words");
  expect(await passStatus()).toBe(401);
  await browser.close();
  await site.close();
});

test("with the token in the page, a tab gives up its chat once another has shown someone else", async ({
  page,
  context,
  desk,
}) => {
  const site = await startListedSite(page, desk);
  const boxOf = (tab: Page) => tab.frameLocator("iframe").getByRole("textbox", { name: "Message" });
  const visit = async (tab: Page, email: string) => {
    site.visitor.email = email;
    await tab.goto(`${site.origin}/inline`);
    await tab.getByRole("button", { name: /^Chat with/ }).click();
    await boxOf(tab).fill("A draft");
  };
  await visit(page, "leaving-visitor@example.com");
  await leaveAndReturn(page);
  await expect(boxOf(page)).toHaveValue("A draft");
  await visit(await context.newPage(), "arriving-visitor@example.com");
  await leaveAndReturn(page);
  await expect(page.frameLocator("iframe").getByText("Sign in to chat with us")).toBeVisible();
  await site.close();
});

test("at 320 px the chat keeps its draft through a swapped page and a failing route, and counts answers", async ({
  page,
  desk,
}) => {
  const site = await startListedSite(page, desk);
  const email = "narrow-visitor@example.com";
  site.visitor.email = email;
  await putOrder(desk, "WIDGET-2", email, { customer: { email, locale: "de" } });
  await page.setViewportSize({ width: 320, height: 600 });
  await page.goto(site.origin);
  const launcher = page.locator("refund-desk-chat button");
  const chat = page.frameLocator("iframe");
  const box = chat.getByRole("textbox", { name: "Nachricht" });
  await launcher.click();
  await box.fill(`Hallo ${"x".repeat(200)}`);
  await box.press("Enter");
  await expect(chat.getByRole("log")).toContainText("Automatische Nachricht");
  await box.fill("Ein Entwurf");

  await page.evaluate(() => {
    const fresh = document.createElement("body");
    const tag = document.querySelector("script")?.outerHTML ?? "";
    document.body.replaceWith(fresh);
    fresh.append(document.createRange().createContextualFragment(tag));
  });
  await chat.getByRole("button", { name: "Chat schließen" }).click();
  site.visitor.failure = 502;
  await launcher.click();
  const retry = chat.getByRole("button", { name: "Erneut versuchen" });
  await expect(retry).toBeVisible();
  await expect(box).toBeHidden();
  site.visitor.failure = 0;
  // Focus that comes back to the page asks again too, and may take the button away first.
  await clickUntil(retry, box);
  await expect(box).toHaveValue("Ein Entwurf");

  await page.reload();
  await expect(launcher).toHaveAccessibleName("Mit Refund Desk chatten");
  type Cases = { data: { id: string; version: number }[] };
  const [found] = (await desk.api<Cases>("GET", `/api/v1/cases?customer_email=${email}`)).body.data;
  const reply = { version: found?.version, text: "Guten Tag" };
  await desk.api("POST", `/api/v1/cases/${found?.id}/reply`, reply);
  await expect(launcher).toHaveText("1");
  await launcher.click();
  for (const name of ["Senden", "Chat schließen"])
    await expect(chat.getByRole("button", { name, exact: true })).toBeInViewport({ ratio: 1 });
  await chat.getByRole("button", { name: "Ungelesen" }).click();
  await expect(chat.getByRole("log")).toContainText("Guten Tag");
  await chat.getByRole("button", { name: "Chat schließen" }).click();
  await expect(launcher).toHaveAccessibleName("Mit Refund Desk chatten");

  site.visitor.failure = 302;
  await launcher.click();
  await expect(chat.getByText("Melden Sie sich an, um mit uns zu chatten")).toBeVisible();
  await site.close();
});
