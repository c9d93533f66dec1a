import { expect, signInToDemo, test } from "./fixtures";

test("a draft outlives a reload, and never reaches the next customer", async ({ page, demo }) => {
  const box = page.getByRole("textbox", { name: "Message" });
  const stored = () => page.evaluate("JSON.stringify(sessionStorage)");
  await signInToDemo(page, demo, "food");
  await page.goto(`${demo.url}/chat`);
  await box.fill("A draft");
  await expect.poll(stored).toContain("A draft");
  await page.reload();
  await expect(box).toHaveValue("A draft");

  await signInToDemo(page, demo, "boat");
  await page.reload();
  await expect.poll(stored).not.toContain("A draft");
  await expect(box).toHaveValue("");
});
