import { expect, expectAccessible, test } from "./fixtures";

test("the demo says what it is, and sign-in returns to the page that was asked for", async ({ page, demo }) => {
  await page.goto(demo.url);
  await expect(page.getByText("Demo: sample data")).toBeVisible();
  await expectAccessible(page);
  await page.goto(`${demo.url}/not-allowed?needs=admin`);
  await page.getByRole("button", { name: "Sign in as support" }).click();
  await expect(page.getByText("That page needs the admin role")).toBeVisible();
  await expectAccessible(page);
});
