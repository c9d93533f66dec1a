// `npm run release:keep`: keeps today's data and names as the next folder in releases/.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { generateClient, installPackages, root, run } from "../../cli/prepare.mjs";

await installPackages();
await generateClient();
const folder = join("releases", String(readdirSync(join(root, "releases")).length + 1));
const keeping = ["node_modules/vitest/vitest.mjs", "run", "lib/testing/releases/keep.test.ts"];
await run(process.execPath, keeping, { KEEP_RELEASE_IN: folder });
console.log(`Kept in ${folder}. Commit it, and never change it.`);
