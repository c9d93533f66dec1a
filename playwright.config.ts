import { defineConfig } from "@playwright/test";
import { browserOnPath } from "./lib/testing/browser.mjs";

export default defineConfig({
  testDir: "e2e",
  outputDir: process.env.E2E_OUTPUT_DIR ?? "test-results",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: "list",
  use: {
    actionTimeout: 40_000,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: browserOnPath() },
  },
});
