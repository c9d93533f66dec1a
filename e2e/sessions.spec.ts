import type { Page } from "@playwright/test";
import { say } from "./customer-steps";
import {
  expect,
  expectAccessible,
  leaveAndReturn,
  signInAsAdmin,
  signInToDemo,
  test,
} from "./fixtures";

async function cookiesOf(page: Page) {
  return (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
}

test("every way of signing out kills the cookie, and only in that browser", async ({
  page,
  browser,
  demo,
}) => {
  const statuses = (cookie: string) =>
    Promise.all(
      ["console", "chat"].map(
        async (side) =>
          (await fetch(`${demo.url}/api/${side}/session`, { headers: { cookie } })).status,
      ),
    );
  const signInAs = async (where: Page, ...names: ("support" | "food")[]) => {
    for (const name of names) await signInToDemo(where, demo, name);
    return cookiesOf(where);
  };
  const otherDevice = await browser.newPage();
  const elsewhere = await signInAs(otherDevice, "support", "food");

  const byButton = await signInAs(page, "support", "food");
  await page.request.get(`${demo.url}/api/auth/session`);
  for (const [path, left] of [
    ["/inbox", [401, 200]],
    ["/chat", [401, 401]],
  ] as const) {
    await page.goto(demo.url + path);
    await page.getByRole("button", { name: "Sign out" }).click();
    await expect(page).toHaveURL(/sign-in/);
    expect(await statuses(byButton)).toEqual(left);
  }

  for (const names of [["support", "food"], ["food"]] as const) {
    const byRoute = await signInAs(page, ...names);
    const signOut = (csrfToken: string) =>
      page.request.post(`${demo.url}/api/auth/signout`, { form: { csrfToken, json: "true" } });
    await signOut("wrong");
    expect(await statuses(byRoute)).toContain(200);
    await signOut((await (await page.request.get(`${demo.url}/api/auth/csrf`)).json()).csrfToken);
    expect(await statuses(byRoute)).toEqual([401, 401]);
    expect(await cookiesOf(page)).not.toMatch(/refund-desk\.\w+=[^;]/);
  }
  expect(await statuses(elsewhere)).toEqual([200, 200]);
  await otherDevice.close();
});

test("a chat's draft never goes to the customer who signed in from another tab", async ({
  page,
  demo,
}) => {
  await signInToDemo(page, demo, "food");
  await page.goto(`${demo.url}/chat`);
  await expect(
    page.getByRole("complementary", { name: "History" }).getByText("Loading"),
  ).toHaveCount(0);
  await page.getByRole("textbox", { name: "Message" }).fill("A private draft");
  await leaveAndReturn(page);
  await expect(page.getByRole("textbox", { name: "Message" })).toBeVisible();
  await signInToDemo(page, demo, "boat");
  await say(page, "A private draft");
  await expect(page.getByText("You are signed out", { exact: true })).toBeVisible();
  await expect(page.getByText("A private draft")).toBeHidden();
  expect(await (await page.request.get(`${demo.url}/api/chat/conversations`)).text()).not.toContain(
    "A private draft",
  );
  await expectAccessible(page);

  await signInToDemo(page, demo, "food");
  await leaveAndReturn(page);
  await expect(page.getByText("A private draft")).toBeVisible();
});

test("a console page does nothing as the colleague who signed in from another tab", async ({
  page,
  demo,
}) => {
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/payouts`);
  await page.getByRole("button", { name: "Set a cap" }).click();
  await page.getByLabel("Currency").fill("chf");
  await page.getByRole("button", { name: "Save cap" }).click();
  await expect(page.getByLabel("Amount")).toHaveAccessibleDescription(/Enter an amount in CHF/);
  await page.getByLabel("Amount").fill("20,50");
  await signInToDemo(page, demo, "admin");
  await page.getByLabel("Amount").press("Enter");
  await expect(page.getByText("You are signed out").first()).toBeAttached();
  expect(await (await page.request.get(`${demo.url}/api/v1/settings`)).text()).not.toContain("CHF");
  await leaveAndReturn(page);
  await expect(page.getByText("Sign in again in a new tab")).toBeVisible();
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("an export link followed while signed out leads to sign-in, and then back", async ({
  page,
  desk,
}) => {
  await signInAsAdmin(page, desk);
  await page.goto(`${desk.url}/audit`, { waitUntil: "load" });
  const link = page.locator('a[href^="/api/console/audit/export"]');
  await Promise.all([page.waitForEvent("download"), link.click()]);
  await page.context().clearCookies();
  await link.dispatchEvent("click");
  await expect(page).toHaveURL(/sign-in\?next=%2Faudit/);
  await page.getByRole("button", { name: "Sign in" }).click();
  await expect(page.getByLabel("Password")).toHaveAccessibleDescription(/must be filled in/);
});
