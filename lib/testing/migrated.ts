import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { rename } from "node:fs/promises";
import { join } from "node:path";
import { openEmbedded } from "@/lib/db/embedded";
import { fingerprint } from "@/lib/db/fingerprint";
import { migrate, readMigrations } from "@/lib/db/migrate";
import { packagePath } from "@/lib/db/package-path";
import { openServer } from "@/lib/db/server";
import { createDatabase } from "./postgres-cluster";

// Databases with every table and no desk yet. Making one takes most of a first start, so it is made
// once and copied.

async function makeFolder(template: string): Promise<void> {
  const draft = mkdtempSync(`${template}-`);
  const connection = await openEmbedded(draft);
  await migrate(connection).finally(connection.close);
  await rename(join(draft, "database"), template).catch((fault) => {
    // Another process may have been quicker.
    if (!existsSync(template)) throw fault;
  });
  rmSync(draft, { recursive: true });
}

/** The original is kept for as long as the migrations and the packages stay the same. */
export async function copyMigrated(dataDir: string): Promise<void> {
  const cache = packagePath("node_modules/.cache/migrated");
  mkdirSync(cache, { recursive: true });
  const packages = readFileSync(packagePath("package-lock.json"), "utf8");
  const template = join(cache, fingerprint([readMigrations(), packages]));
  if (!existsSync(template)) await makeFolder(template);
  cpSync(template, join(dataDir, "database"), { recursive: true });
}

async function makeOnServer(serverUrl: string): Promise<string> {
  const url = await createDatabase(serverUrl);
  const connection = await openServer(url);
  await migrate(connection).finally(connection.close);
  return new URL(url).pathname.slice(1);
}

let onServer: Promise<string> | undefined;

/** A new database on the tests' server. Returns its address. */
export async function migratedDatabase(): Promise<string> {
  const serverUrl = process.env.TEST_DATABASE_URL ?? "";
  onServer ??= makeOnServer(serverUrl);
  return createDatabase(serverUrl, await onServer);
}
