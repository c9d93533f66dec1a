import { expect, expectAccessible, signInToDemo, test } from "./fixtures";

test("the demo says what it is, and sign-in returns to the page that was asked for", async ({
  page,
  demo,
}) => {
  await page.goto(demo.url);
  await expect(page.getByText("Demo: sample data")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${demo.url}/not-allowed?needs=admin`);
  await page.getByRole("button", { name: "Sign in as support" }).click();
  await expect(page.getByText("That page needs the admin role")).toBeVisible();
  await expectAccessible(page);
});

test("the demo's banner, whose link cannot open in a frame, stays out of the widget", async ({
  page,
  demo,
}) => {
  await page.goto(`${demo.url}/widget`);
  await expect(page).toHaveTitle("Support chat");
  await expect(page.getByText("Demo: sample data")).toHaveCount(0);
});

test("on a phone, the console's nav shows the current page", async ({ page, demo }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/audit`);
  await expect(page.getByRole("link", { name: "Audit log" })).toBeInViewport();
});

test("a trace opens at the call that a guard refused", async ({ page, demo }) => {
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/guards`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Play a £1,900 claim" }).click();
  await expect(page.getByRole("tab", { selected: true })).toContainText("Refused");
});

test("one click plays a stuck loop, and opens its labelled trace", async ({ page, demo }) => {
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/guards`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Play a stuck loop" }).click();
  await expect(
    page.getByText(/Stopped before call \d+: it could have taken the run to/).first(),
  ).toBeVisible();
  await expect(page.getByText("Scripted model").first()).toBeVisible();
});
