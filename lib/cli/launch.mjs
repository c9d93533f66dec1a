#!/usr/bin/env node
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  buildPages,
  bundleCommand,
  generateClient,
  installPackages,
  isCheckout,
  root,
} from "./prepare.mjs";

const [major = 0, minor = 0] = process.versions.node.split(".").map(Number);
// The versions that Prisma runs on, as `engines` has them.
if (!(major >= 24 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(
    `Refund Desk needs Node 20 from 20.19, 22 from 22.12, or 24 or later, and this is ${process.versions.node}: install a newer one.`,
  );
  process.exit(1);
}

process.env.REFUND_DESK_ROOT = root;
process.env.NEXT_TELEMETRY_DISABLED = "1";

if (isCheckout && process.argv.includes("--dev")) {
  await generateClient();
  (await import("tsx/esm/api")).register({ tsconfig: join(root, "tsconfig.json") });
  await import(pathToFileURL(join(root, "lib/cli/main.ts")).href);
} else {
  if (isCheckout) {
    await installPackages();
    await generateClient();
    await bundleCommand();
    if (process.argv[2] === "start" && !process.argv.includes("--help")) await buildPages();
  }
  await import(pathToFileURL(join(root, ".build/main.js")).href);
}
