// `npm test`: sets up whatever is missing, then runs every test.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import {
  buildPages,
  bundleCommand,
  generateClient,
  installPackages,
  root,
  run,
} from "../cli/prepare.mjs";
import { browserOnPath } from "./browser.mjs";

const PLAYWRIGHT = "node_modules/@playwright/test/cli.js";

/** @returns {Promise<void>} */
async function installBrowser() {
  const { chromium } = await import("@playwright/test");
  if (browserOnPath() || existsSync(chromium.executablePath())) return;
  console.error("Downloading Playwright's Chromium for the browser tests…");
  if (
    spawnSync(process.execPath, [PLAYWRIGHT, "install", "chromium"], {
      cwd: root,
      stdio: "inherit",
      timeout: 180_000,
    }).status === 0
  )
    return;
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) {
    console.error(
      "The browser tests need Chromium, and it could not be downloaded: install it so that it is on PATH.",
    );
    process.exit(1);
  }
  console.error(
    "The browser tests need Chromium, and it could not be downloaded: installing Debian's chromium package with apt-get.",
  );
  await run("apt-get", ["update", "-qq"]);
  await run("apt-get", ["install", "-y", "-qq", "--no-install-recommends", "chromium"], {
    DEBIAN_FRONTEND: "noninteractive",
  });
}

await installPackages();
await generateClient();
await bundleCommand();
await buildPages();
await installBrowser();
await run(process.execPath, ["node_modules/vitest/vitest.mjs", "run"]);
await run(process.execPath, [PLAYWRIGHT, "test"]);
