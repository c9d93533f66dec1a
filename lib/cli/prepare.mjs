// Plain JavaScript with no imports from packages: on a fresh clone it runs before any are
// installed.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = join(dirname(fileURLToPath(import.meta.url)), "../..");

/** An installed package has no sources: it comes built, and nothing is ever written into it. */
export const isCheckout = existsSync(join(root, "lib/cli/main.ts"));

/** @param {string[]} paths @returns {string} */
function digest(paths) {
  const hash = createHash("sha256");
  for (const path of paths.map((name) => join(root, name)).filter(existsSync)) {
    const files = statSync(path).isDirectory()
      ? readdirSync(path, { recursive: true }).map((name) => join(path, String(name)))
      : [path];
    for (const file of files.sort()) {
      if (!/\.test\.tsx?$/.test(file) && statSync(file).isFile())
        hash.update(file.slice(root.length)).update(readFileSync(file));
    }
  }
  return hash.digest("hex");
}

/**
 * Ends this process if the program fails. A signal is passed on, so that the program is never left
 * running alone.
 * @param {string} program @param {string[]} args @param {Record<string, string>} [env]
 * @param {NodeJS.WriteStream} [output] @returns {Promise<void>}
 */
export async function run(program, args, env = {}, output = process.stdout) {
  const shell = process.platform === "win32" && program === "npm";
  const child = spawn(program, args, {
    cwd: root,
    stdio: ["inherit", output, "inherit"],
    shell,
    env: { ...process.env, ...env },
  });
  const passOn = child.kill.bind(child, "SIGTERM");
  process.on("SIGINT", passOn).on("SIGTERM", passOn);
  const [status] = await once(child, "exit");
  process.off("SIGINT", passOn).off("SIGTERM", passOn);
  if (status !== 0 || child.killed) process.exit(status || 1);
}

/**
 * Runs a set-up step. It prints to stderr, because scripts read the stdout of `npm pack`.
 * @param {string} program @param {string[]} args @param {Record<string, string>} [env] @returns {Promise<void>}
 */
function step(program, args, env) {
  return run(program, args, env, process.stderr);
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
  return unlessFresh("Installing packages", ["package-lock.json"], "node_modules", async () => {
    const installed = join(root, "node_modules/.package-lock.json");
    const byHand =
      existsSync(installed) &&
      statSync(installed).mtimeMs >= statSync(join(root, "package-lock.json")).mtimeMs;
    if (byHand && existsSync(join(root, "node_modules/esbuild"))) return;
    // An outer npm hands its own flags down, such as --global or --dry-run.
    const here = ["--global=false", "--location=project", "--dry-run=false", "--prefix=."];
    await step("npm", [
      "ci",
      "--include=dev",
      "--ignore-scripts",
      "--no-audit",
      "--no-fund",
      ...here,
    ]);
  });
}

/** @returns {Promise<void>} */
export function generateClient() {
  return unlessFresh(
    "Generating the database client",
    ["prisma/schema", "package-lock.json"],
    "lib/db/generated",
    () =>
      // Generating needs no schema engine, but Prisma downloads one unless it is pointed at some
      // executable.
      step(process.execPath, ["node_modules/prisma/build/index.js", "generate"], {
        PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
        CHECKPOINT_DISABLE: "1",
      }),
  );
}

/** @returns {Promise<void>} */
export function bundleCommand() {
  return unlessFresh("Building the command", ["lib", "package-lock.json"], ".build", async () => {
    const { build } = await import("esbuild");
    rmSync(join(root, ".build"), { recursive: true, force: true });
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
  return unlessFresh(
    "Building the pages, which takes a minute or two",
    inputs,
    process.env.NEXT_DIST_DIR ?? ".next",
    () =>
      step(process.execPath, ["node_modules/next/dist/bin/next", "build"], {
        NODE_ENV: "production",
        NEXT_TELEMETRY_DISABLED: "1",
      }),
  );
}

if (isCheckout && process.argv[1] === fileURLToPath(import.meta.url)) {
  await installPackages();
  await generateClient();
  if (process.argv[2] !== "client") await bundleCommand().then(buildPages);
}
