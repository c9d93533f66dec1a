import AxeBuilder from "@axe-core/playwright";
import { type Browser, test as base, expect, type Locator, type Page } from "@playwright/test";
import { ADMIN, type DeskProcess, startDeskProcess } from "@/lib/testing/desk-process";

export { expect };

async function signIn(
  page: Page,
  desk: DeskProcess,
  provider: string,
  credentials: Record<string, string>,
) {
  const { csrfToken } = await (await page.request.get(`${desk.url}/api/auth/csrf`)).json();
  const answer = await page.request.post(`${desk.url}/api/auth/callback/${provider}`, {
    form: { ...credentials, csrfToken, json: "true" },
  });
  expect(answer.status()).toBe(200);
}

/** Signs in to the demo as `name@example.com`. */
export function signInToDemo(
  page: Page,
  demo: DeskProcess,
  name: "food" | "boat" | "bike" | "support" | "manager" | "admin",
) {
  return signIn(page, demo, ["food", "boat", "bike"].includes(name) ? "customer-demo" : "demo", {
    email: `${name}@example.com`,
  });
}

export function signInAsAdmin(page: Page, desk: DeskProcess) {
  return signIn(page, desk, "password", {
    email: ADMIN.ADMIN_EMAIL,
    password: ADMIN.ADMIN_PASSWORD,
  });
}

/** A click does nothing until the page's scripts have loaded. */
export async function clickUntil(button: Locator, shown: Locator) {
  await expect(async () => {
    if (!(await shown.isVisible())) await button.click({ timeout: 3000 });
    await expect(shown).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 30_000 });
}

/** What a visit to another tab tells the page. Playwright itself keeps every tab visible. */
export async function leaveAndReturn(page: Page) {
  for (const value of [true, false]) {
    for (const frame of page.frames().reverse()) {
      await frame.evaluate((hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
      }, value);
    }
  }
}

/** No serious axe finding, in light or in dark, and nothing wider than a phone. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme });
    // Legacy mode opens no second page, and only contrast differs in the dark: both save most of
    // the time.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    const { violations } = await (colorScheme === "dark"
      ? axe.withRules("color-contrast")
      : axe
    ).analyze();
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    expect(serious.map(({ id, nodes }) => `${id} (${colorScheme}): ${nodes[0]?.html}`)).toEqual([]);
  }
  const size = page.viewportSize();
  await page.setViewportSize({ width: 390, height: 800 });
  await expect
    .poll(() =>
      page.evaluate(() =>
        Math.max(...[...document.querySelectorAll("html, main")].map((box) => box.scrollWidth)),
      ),
    )
    .toBeLessThanOrEqual(390);
  if (size) await page.setViewportSize(size);
}

/**
 * React streams a late part of a page into a hidden `<div id="S:0">`, and shows it a moment later.
 * Meanwhile a locator can match that copy, or both. Locators do not enter a closed shadow root, so
 * each copy waits in one, where React's own lookups by id still find it.
 */
function shelterStreamedCopies() {
  const shelter = document.createElement("div").attachShadow({ mode: "closed" });
  const byId = document.getElementById.bind(document);
  document.getElementById = (id) => byId(id) ?? shelter.getElementById(id);
  new MutationObserver(() => {
    shelter.append(...document.querySelectorAll('body > [hidden][id^="S:"]'));
  }).observe(document, { childList: true, subtree: true });
}

/** Every page comes from `newContext`, whether a fixture or a test opens it. */
function withoutStreamedCopies(browser: Browser) {
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await context.addInitScript(shelterStreamedCopies);
    return context;
  };
  return browser;
}

function sharedDesk(env: Record<string, string>) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  return async ({}, use: (desk: DeskProcess) => Promise<void>) => {
    const desk = await startDeskProcess(env);
    await use(desk);
    await desk.stop();
  };
}

/**
 * `demo` and `desk` (a real one, with no model) are shared by a worker's tests. So a test makes its
 * own orders and customers, and puts back any setting that it changes.
 */
export const test = base.extend<object, { demo: DeskProcess; desk: DeskProcess }>({
  browser: [({ browser }, use) => use(withoutStreamedCopies(browser)), { scope: "worker" }],
  demo: [sharedDesk({}), { scope: "worker", timeout: 300_000 }],
  desk: [sharedDesk(ADMIN), { scope: "worker", timeout: 300_000 }],
});
