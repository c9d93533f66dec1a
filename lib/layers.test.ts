import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";
import { expect, test } from "vitest";

/** Each imports only from itself and from those before it. */
const LAYERS = [
  "domain",
  "providers",
  "db",
  "desk",
  "access",
  "orders",
  "threads",
  "refunds",
  "imports",
  "runs",
  "support",
  "agent",
  "operations",
  "evals",
  "views",
  "jobs",
  "web",
  "cli",
  "testing",
];

/** Pages reach these through an action or a route, which checks the caller. */
const NOT_FOR_COMPONENTS = /^lib\/(agent|jobs|providers|cli|testing)\//;

const SPECIFIER = /(?:\bfrom|\bimport)\s*\(?\s*"((?:@\/|\.)[^"]*)"/g;

/** Every import among the project's own files, of types too. Tests may import anything. */
function importsIn(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name.replaceAll("\\", "/")))
    .filter((file) => /\.(tsx?|mjs)$/.test(file) && !/\.test\.|\/generated\//.test(file))
    .flatMap((file) =>
      [...readFileSync(file, "utf8").matchAll(SPECIFIER)].map(([, specifier]) => ({
        file,
        target: specifier.startsWith("@/") ? specifier.slice(2) : join(dirname(file), specifier),
      })),
    );
}

function layerOf(path: string) {
  const [top, folder] = path.split("/");
  if (top === "locales") return -1;
  return top === "lib" ? LAYERS.indexOf(folder) : Number.POSITIVE_INFINITY;
}

test("the folders of lib are the layers", () => {
  const folders = readdirSync("lib", { withFileTypes: true }).filter((entry) =>
    entry.isDirectory(),
  );
  expect(folders.map(({ name }) => name).sort()).toEqual(LAYERS.toSorted());
});

test("a layer imports only from those before it", () => {
  const imports = importsIn("lib");
  expect(imports.length).toBeGreaterThan(1000);
  const against = imports.filter(({ file, target }) => layerOf(target) > layerOf(file));
  expect(against.filter(({ file }) => !file.startsWith("lib/testing/"))).toEqual([]);
});

test("the domain touches nothing outside the process", () => {
  const files = readdirSync("lib/domain", { recursive: true, encoding: "utf8" });
  const impure = files
    .filter((name) => /(?<!\.test)\.ts$/.test(name))
    .filter((name) => /from "node:/.test(readFileSync(join("lib/domain", name), "utf8")));
  expect(impure).toEqual([]);
});

test("components reach the agent, the jobs and the providers only through the server", () => {
  expect(importsIn("components").filter(({ target }) => NOT_FOR_COMPONENTS.test(target))).toEqual(
    [],
  );
});

test("the architecture page lists the layers in this order", () => {
  const page = readFileSync("docs/architecture.md", "utf8");
  expect([...page.matchAll(/^\| `lib\/(\w+)` \|/gm)].map(([, name]) => name)).toEqual(LAYERS);
});
