#!/usr/bin/env node
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { buildPages, bundleCommand, generateClient, installPackages, root } from "./prepare.mjs";

process.env.REFUND_DESK_ROOT = root;
process.env.NEXT_TELEMETRY_DISABLED = "1";

if (process.argv.includes("--dev")) {
  await generateClient();
  (await import("tsx/esm/api")).register({ tsconfig: join(root, "tsconfig.json") });
  await import(pathToFileURL(join(root, "lib/cli/main.ts")).href);
} else {
  await installPackages();
  await generateClient();
  await bundleCommand();
  if (process.argv[2] === "start") await buildPages();
  await import(pathToFileURL(join(root, ".build/main.js")).href);
}
