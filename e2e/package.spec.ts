import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "./fixtures";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

test("the built command and pages need only what an installed package has", () => {
  const command = readdirSync(".build").map((name) => readFileSync(`.build/${name}`, "utf8"));
  const imports = command.flatMap((text) => [
    ...text.matchAll(/(?:^import .*from |^\} from |import\()"((?:@[\w-]+\/)?\w[\w.-]*)[/"]/gm),
  ]);
  const packages = new Set(imports.map(([, name = ""]) => name));
  expect(packages).toContain("next");
  expect([...packages].filter((name) => !(name in dependencies))).toEqual([]);
  // Next links a package that it leaves unbundled into this folder, and npm packs no links.
  expect(existsSync(".next/node_modules")).toBe(false);
});

test("the package holds the build and the migrations, and no source, cache or data", () => {
  const packed = JSON.parse(
    execFileSync("npm", ["pack", "--dry-run", "--json", "--ignore-scripts"], { encoding: "utf8" }),
  );
  const paths = Object.values<{ files: { path: string }[] }>(packed).flatMap(({ files }) =>
    files.map(({ path }) => path),
  );
  const migrations = readdirSync("prisma/migrations").filter((name) => /^\d/.test(name));
  const needed = [
    ".build/main.js",
    ".next/BUILD_ID",
    "public/widget.js",
    ...migrations.map((name) => `prisma/migrations/${name}/migration.sql`),
  ];
  expect(paths).toEqual(expect.arrayContaining(needed));
  expect(paths.filter((path) => /\.tsx?$|^\.next\/cache|^data\/|^\.env/.test(path))).toEqual([]);
});

test("the lock file names no registry, so it installs from anyone's", () => {
  expect(readFileSync("package-lock.json", "utf8")).not.toContain('"resolved"');
});
