import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  buildPages,
  bundleCommand,
  generateClient,
  installPackages,
  root,
  run,
} from "../lib/cli/prepare.mjs";

process.env.REFUND_DESK_ROOT = root;
await installPackages();
await generateClient();
await bundleCommand();
await buildPages();
if (!existsSync(join(root, "bench/peers/node_modules")))
  await run("npm", [
    "ci",
    "--prefix",
    "bench/peers",
    "--ignore-scripts",
    "--no-audit",
    "--loglevel=error",
  ]);
(await import("tsx/esm/api")).register({ tsconfig: join(root, "tsconfig.json") });
await import(new URL("main.ts", import.meta.url).href);
