import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { buildClientSchema, type GraphQLSchema } from "graphql";
import { packagePath } from "@/lib/db/package-path";
import { API_VERSION } from "@/lib/providers/shopify/client";

const PACKAGE = "@shopify/dev-mcp@1.16.0";
const INTEGRITY =
  "sha512-tqgRnK7sQhjew+htxtleTH23nXB5fZcsrhWgEkomsorGXvLOB2mh2upwZm8uzuTDNTZnqtLMe64yIwh6s2awtw==";
const MEMBER = `package/dist/data/admin_${API_VERSION}.json.gz`;

/** Packed and not installed, as installing it would bring Shopify's whole command line. */
function fetchSchema(cache: string, path: string): void {
  mkdirSync(cache, { recursive: true });
  const cwd = mkdtempSync(join(cache, "pack-"));
  try {
    const report = execFileSync("npm", ["pack", PACKAGE, "--json"], { cwd, encoding: "utf8" });
    const [{ filename, integrity }] = JSON.parse(report);
    if (integrity !== INTEGRITY) throw new Error(`${PACKAGE} is not the package that was pinned.`);
    execFileSync("tar", ["xzf", filename, MEMBER, "package/LICENSE"], { cwd });
    renameSync(join(cwd, "package/LICENSE"), join(cache, "LICENSE"));
    renameSync(join(cwd, MEMBER), path);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

let schema: GraphQLSchema | undefined;

/** Shopify's own schema of its Admin API. The first use fetches it from the npm registry. */
export function adminSchema(): GraphQLSchema {
  if (schema) return schema;
  const cache = packagePath("node_modules/.cache/shopify-schema");
  const path = join(cache, `admin_${API_VERSION}.json.gz`);
  if (!existsSync(path)) fetchSchema(cache, path);
  const { data } = JSON.parse(gunzipSync(readFileSync(path)).toString());
  schema = buildClientSchema(data, { assumeValid: true });
  return schema;
}
