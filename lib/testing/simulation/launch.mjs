import { join } from "node:path";
import { generateClient, installPackages, root } from "../../cli/prepare.mjs";

process.env.REFUND_DESK_ROOT = root;
await installPackages();
await generateClient();
(await import("tsx/esm/api")).register({ tsconfig: join(root, "tsconfig.json") });
await import(new URL("main.ts", import.meta.url).href);
