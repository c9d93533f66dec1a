import { createHash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@/lib/domain/setup-error";
import type { Connection, RunSql } from "./connection";
import { packagePath } from "./package-path";

export interface Migration {
  name: string;
  sql: string;
  checksum: string;
}

export function readMigrations(): Migration[] {
  const folder = packagePath("prisma/migrations");
  return readdirSync(folder)
    .filter((name) => /^\d+_/.test(name))
    .sort()
    .map((name) => {
      const sql = readFileSync(join(folder, name, "migration.sql"), "utf8").replaceAll(
        "\r\n",
        "\n",
      );
      return { name, sql, checksum: createHash("sha256").update(sql).digest("hex") };
    });
}

// Prisma's own table, so that its command line accepts a database that the desk migrated.
const HISTORY_TABLE = `CREATE TABLE IF NOT EXISTS _prisma_migrations (
  id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
  migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
  started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`;

/** Throws if the database has run any that this version does not hold. */
export async function pendingMigrations(
  sql: RunSql,
  migrations: Migration[] = readMigrations(),
): Promise<Migration[]> {
  const applied = await sql<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations",
  );
  if (applied.length > 0 && !applied.some(({ name }) => name === migrations[0]?.name))
    throw new SetupError(
      `This database belongs to another program (migration ${applied[0]?.name}): give the desk an empty database of its own.`,
    );
  for (const { name, checksum } of applied) {
    const known = migrations.find((migration) => migration.name === name);
    if (!known)
      throw new SetupError(
        `This database was written by a newer Refund Desk (migration ${name}): upgrade before you start it.`,
      );
    if (known.checksum !== checksum)
      throw new SetupError(
        `Migration ${name} differs from the one that this database ran: restore the original file.`,
      );
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

const NOT_PERMITTED = "42501";

function nameRefusal(fault: NodeJS.ErrnoException): never {
  if (fault.code !== NOT_PERMITTED) throw fault;
  throw new SetupError(
    `The user in DATABASE_URL may not migrate the database (${fault.message}): it must own the desk's tables, and have the CREATE permission on the schema public.`,
  );
}

/** Applies what is missing, all or nothing. Processes that start together take turns. */
export function migrate(
  connection: Connection,
  migrations: Migration[] = readMigrations(),
): Promise<void> {
  return connection
    .transaction(async (sql) => {
      await sql("SELECT pg_advisory_xact_lock(hashtext('refund-desk migrations'))");
      await sql(HISTORY_TABLE);
      for (const migration of await pendingMigrations(sql, migrations)) {
        await sql(migration.sql);
        await sql(
          "INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count) VALUES ($1, $2, $3, now(), 1)",
          [randomUUID(), migration.checksum, migration.name],
        );
      }
    })
    .catch(nameRefusal);
}
