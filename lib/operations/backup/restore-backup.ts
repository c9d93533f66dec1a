import type { Connection, RunSql } from "@/lib/db/connection";
import { newId } from "@/lib/db/ids";
import { type Migration, migrate, readMigrations } from "@/lib/db/migrate";
import { openQueue } from "@/lib/db/queue";
import { COMMAND_LINE } from "@/lib/domain/actor";
import { SetupError } from "@/lib/domain/setup-error";
import type { Summary } from "./backup-file";
import { loadRows } from "./load-rows";
import { holdsDesk, JOB_TABLE, listTables } from "./tables";

export interface Restore {
  path: string;
  /** From `checkBackup(path)`. */
  summary: Summary;
  /** Whether a desk that is already there may be destroyed. */
  replace?: boolean;
  now: Date;
  migrations?: Migration[];
}

// Dropping the schema itself would take rights that a managed server's user may lack.
const DROP_EVERYTHING = `DO $$ DECLARE command text; BEGIN
  FOR command IN WITH here AS (SELECT oid FROM pg_namespace WHERE nspname = current_schema()), objects AS (
    SELECT oid, format('DROP TABLE IF EXISTS %s CASCADE', oid::regclass) AS drop FROM pg_class WHERE relkind = 'r' AND relnamespace IN (TABLE here)
    UNION ALL SELECT oid, format('DROP SEQUENCE IF EXISTS %s CASCADE', oid::regclass) FROM pg_class WHERE relkind = 'S' AND relnamespace IN (TABLE here)
    UNION ALL SELECT oid, format('DROP ROUTINE IF EXISTS %s CASCADE', oid::regprocedure) FROM pg_proc WHERE pronamespace IN (TABLE here)
    UNION ALL SELECT oid, format('DROP TYPE IF EXISTS %s CASCADE', oid::regtype) FROM pg_type WHERE typtype = 'e' AND typnamespace IN (TABLE here)
  ) SELECT unnest(array_agg(drop)) FROM objects WHERE oid NOT IN (SELECT objid FROM pg_depend WHERE deptype = 'e')
  LOOP EXECUTE command; END LOOP;
END $$`;

async function checkTarget({ sql, embedded }: Connection, replace: boolean): Promise<void> {
  const tables = (await listTables(sql)).filter(({ name }) => name !== JOB_TABLE);
  if (tables.length > 0 && !tables.some(({ name }) => name === '"Installation"')) {
    throw new SetupError(
      "This database holds another program's tables: set DATABASE_URL to an empty one.",
    );
  }
  if (!replace && (await holdsDesk(sql))) {
    throw new SetupError(
      "There is already a desk here: restore into an empty DATA_DIR or database, or add --replace to destroy this one.",
    );
  }
  // Every running desk keeps one connection that listens.
  const listeners =
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND query = 'LISTEN desk_changes'";
  if (!embedded && (await sql(listeners)).length > 0)
    throw new SetupError("A desk is running on this database: stop every one first.");
}

function migrationsOf({ migrations }: Summary, known: Migration[]): Migration[] {
  return migrations.map(({ name, checksum }) => {
    const same = known.find(
      (migration) => migration.name === name && migration.checksum === checksum,
    );
    if (!same)
      throw new SetupError(
        `This backup was written by a newer Refund Desk (migration ${name}): upgrade before you restore it.`,
      );
    return same;
  });
}

/** In SQL, to share the restore's transaction: no crash may leave old rows with payouts running. */
async function pausePayouts(sql: RunSql, { summary, now }: Restore): Promise<void> {
  const at = now.toISOString();
  const alertId = newId("alr");
  const text = `This desk was restored from a backup of ${summary.createdAt.slice(0, 16).replace("T", " ")} UTC, so payouts are paused. A refund may have been paid since then: reconcile before you resume them.`;
  await sql(
    `INSERT INTO "SettingsVersion" (version, overrides, author, "createdAt")
     SELECT version + 1, jsonb_set(overrides, '{payouts}', coalesce(overrides->'payouts', '{}') || '{"paused": true}'), $1, $2::text::timestamp
     FROM "SettingsVersion" ORDER BY version DESC LIMIT 1`,
    [COMMAND_LINE.name, at],
  );
  await sql(
    `INSERT INTO "Alert" (id, key, kind, text, href, "createdAt") VALUES ($1, $1, 'restored', $2, '/reconciliation', $3::text::timestamp)`,
    [alertId, text, at],
  );
  await sql(
    `INSERT INTO "AuditEntry" (at, "actorKind", "actorName", action, "subjectId", detail)
     VALUES ($1::text::timestamp, $2, $3, 'backup.restored', 'desk', jsonb_build_object('taken_at', $4::text))`,
    [at, COMMAND_LINE.kind, COMMAND_LINE.name, summary.createdAt],
  );
}

/**
 * All or nothing. The tables are made as they were at the backup, filled, and then migrated as any
 * older database is.
 */
export async function restoreBackup(connection: Connection, restore: Restore): Promise<void> {
  const { path, summary, replace = false, migrations = readMigrations() } = restore;
  const atBackup = migrationsOf(summary, migrations);
  await checkTarget(connection, replace);
  // The queue makes its tables in a transaction of its own.
  await (await openQueue(connection, () => {})).close();
  await connection.transaction(async (sql) => {
    const inside: Connection = { ...connection, sql, transaction: (work) => work(sql) };
    await sql(DROP_EVERYTHING);
    await migrate(inside, atBackup);
    await loadRows(sql, path);
    for (const { name, value } of summary.sequences)
      await sql("SELECT setval($1::text::regclass, $2::text::bigint)", [name, value]);
    // The processes that held these jobs are gone.
    await sql(`UPDATE ${JOB_TABLE} SET state = 'retry' WHERE state = 'active'`);
    await migrate(inside, migrations);
    await pausePayouts(sql, restore);
  });
}
