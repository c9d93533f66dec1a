// `npm run pictures`: the manual's pictures, from a new demo desk.
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { browserOnPath } from "@/lib/testing/browser.mjs";
import { startDeskProcess } from "@/lib/testing/desk-process";

const PAGES = {
  inbox: "/inbox",
  reports: "/dashboard",
  payouts: "/payouts",
  policy: "/settings/policy",
};
const SETTLE_MS = 1500;

const demo = await startDeskProcess();
const browser = await chromium.launch({ executablePath: browserOnPath() });
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
  const take = async (name: string): Promise<void> => {
    await page.waitForTimeout(SETTLE_MS);
    await page.screenshot({ path: join(import.meta.dirname, `${name}.png`) });
  };
  await page.goto(`${demo.url}/sign-in?next=/guards`);
  await page.getByRole("button", { name: /Sign in as.* manager/ }).click();
  await page.waitForURL(({ pathname }) => pathname === "/guards");
  for (const [name, path] of Object.entries(PAGES)) {
    await page.goto(demo.url + path);
    await take(name);
  }
  await page.goto(`${demo.url}/guards`);
  await page.getByRole("button", { name: "Play a stuck loop" }).click();
  await page.getByText("Stopped before call").first().waitFor();
  await take("trace");
} finally {
  await browser.close();
  await demo.stop();
}
