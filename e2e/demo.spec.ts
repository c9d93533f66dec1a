import { expect, expectAccessible, signInToDemo, test } from "./fixtures";

test("the demo says what it is, and sign-in returns to the page that was asked for", async ({ page, demo }) => {
  await page.goto(demo.url);
  await expect(page.getByText("Demo: sample data")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${demo.url}/not-allowed?needs=admin`);
  await page.getByRole("button", { name: "Sign in as support" }).click();
  await expect(page.getByText("That page needs the admin role")).toBeVisible();
  await expectAccessible(page);
});

test("one click plays a stuck loop, and opens its labelled trace", async ({ page, demo }) => {
  await signInToDemo(page, demo, "manager");
  await page.goto(`${demo.url}/guards`);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Play a stuck loop" }).click();
  await expect(page.getByText(/Stopped before call \d+: it could have taken the run to/).first()).toBeVisible();
  await expect(page.getByText("Scripted model").first()).toBeVisible();
});
