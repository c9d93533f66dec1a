// Plain JavaScript with no imports from packages: on a fresh clone it runs before any are installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "../..");

/** @param {string[]} paths @returns {string} */
function digest(paths) {
  const hash = createHash("sha256");
  for (const path of paths.map((name) => join(root, name)).filter(existsSync)) {
    const files = statSync(path).isDirectory() ? readdirSync(path, { recursive: true }).map((name) => join(path, String(name))) : [path];
    for (const file of files.sort()) {
      if (!/\.test\.tsx?$/.test(file) && statSync(file).isFile()) hash.update(file.slice(root.length)).update(readFileSync(file));
    }
  }
  return hash.digest("hex");
}

/** @param {string} program @param {string[]} args @param {Record<string, string>} [env] @returns {void} */
export function run(program, args, env = {}) {
  const shell = process.platform === "win32" && program === "npm";
  const { status } = spawnSync(program, args, { cwd: root, stdio: "inherit", shell, env: { ...process.env, ...env } });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Does `work` unless `output` was already made from the same `inputs`.
 * @param {string} doing @param {string[]} inputs @param {string} output @param {() => unknown} work @returns {Promise<void>}
 */
async function unlessFresh(doing, inputs, output, work) {
  const stamp = join(root, output, ".made-from");
  const wanted = digest(inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === wanted) return;
  console.error(`${doing}…`);
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, wanted);
}

/** @returns {Promise<void>} */
export function installPackages() {
  return unlessFresh("Installing packages", ["package-lock.json"], "node_modules", () => {
    const installed = join(root, "node_modules/.package-lock.json");
    const byHand = existsSync(installed) && statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs;
    if (byHand && existsSync(join(root, "node_modules/esbuild"))) return;
    run("npm", ["ci", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]);
  });
}

/** @returns {Promise<void>} */
export function generateClient() {
  return unlessFresh("Generating the database client", ["prisma/schema", "package-lock.json"], "lib/db/generated", () =>
    // Generating needs no schema engine, but Prisma downloads one unless it is pointed at some executable.
    run(process.execPath, ["node_modules/prisma/build/index.js", "generate"], {
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
      CHECKPOINT_DISABLE: "1",
    }),
  );
}

/** @returns {Promise<void>} */
export function bundleCommand() {
  return unlessFresh("Building the command", ["lib", "package-lock.json"], ".build", async () => {
    const { build } = await import("esbuild");
    await build({
      absWorkingDir: root,
      entryPoints: ["lib/cli/main.ts"],
      outdir: ".build",
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      packages: "external",
    });
  });
}

/** @returns {Promise<void>} */
export function buildPages() {
  const inputs = ["app", "components", "lib", "next.config.mjs", "package-lock.json"];
  return unlessFresh("Building the pages, which takes a minute or two", inputs, process.env.NEXT_DIST_DIR ?? ".next", () =>
    run(process.execPath, ["node_modules/next/dist/bin/next", "build"], { NODE_ENV: "production", NEXT_TELEMETRY_DISABLED: "1" }),
  );
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  await installPackages();
  await generateClient();
  if (process.argv[2] !== "client") await bundleCommand().then(buildPages);
}
