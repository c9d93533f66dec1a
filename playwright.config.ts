import { defineConfig } from "@playwright/test";
import { browserOnPath } from "./lib/testing/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  outputDir: process.env.E2E_OUTPUT_DIR ?? "test-results",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  // On a busy machine a click can come before the page's scripts. The report names such a test.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  use: {
    actionTimeout: 40_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: browserOnPath() },
  },
});
