import { inLane } from "./lanes";
import type { Db } from "./types";

// PGlite is PostgreSQL without its background processes. This file does their work.

const MOST_LOG_BYTES = 16 * 2 ** 20;

/** Lets go of the write-ahead log, once there is a file's worth of it. */
export async function trimLog(db: Db): Promise<void> {
  const long = await db.$queryRaw<unknown[]>`
    SELECT 1 AS one FROM pg_control_checkpoint()
    WHERE pg_current_wal_insert_lsn() - redo_lsn > ${MOST_LOG_BYTES}`;
  if (long.length > 0) await db.$executeRaw`CHECKPOINT`;
}

/**
 * Frees the room of dead rows for new ones, by autovacuum's thresholds. A crash loses the counts,
 * so age alone brings a table's turn as well.
 */
export async function vacuumTables(db: Db): Promise<void> {
  const tables = await db.$queryRaw<{ name: string }[]>`
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relkind = 'r' AND (age(relfrozenxid) > 200000000
      OR pg_stat_get_dead_tuples(oid) > 50 + 0.2 * greatest(reltuples, 0)
      OR pg_stat_get_dead_tuples(reltoastrelid) > 5000
      OR (relnamespace <> 'pg_catalog'::regnamespace
        AND pg_stat_get_mod_since_analyze(oid) > 500 + 0.2 * greatest(reltuples, 0)))`;
  for (const { name } of tables) await db.$executeRawUnsafe(`VACUUM (ANALYZE) ${name}`);
}

async function rewriteTables(db: Db, freeBytes: number): Promise<void> {
  const tables = await db.$queryRaw<{ name: string; bytes: number }[]>`
    SELECT relid::regclass::text AS name, pg_total_relation_size(relid)::float8 AS bytes
    FROM pg_stat_user_tables WHERE pg_total_relation_size(relid) > 0 ORDER BY 2`;
  // The new copy, and the log of making it.
  if (2 * (tables.at(-1)?.bytes ?? 0) + 4 * MOST_LOG_BYTES > freeBytes)
    throw new Error("The disk has too little room to rewrite the database's files.");
  // The planner keeps sample values, and never replaces those of a table that is now empty.
  await db.$executeRaw`
    DELETE FROM pg_statistic WHERE starelid IN (
      SELECT relid FROM pg_stat_user_tables UNION SELECT indexrelid FROM pg_stat_user_indexes)`;
  for (const { name, bytes } of tables) {
    await db.$executeRawUnsafe(`VACUUM (FULL, ANALYZE) ${name}`);
    if (bytes > MOST_LOG_BYTES / 16) await trimLog(db);
  }
  await db.$executeRaw`VACUUM FULL pg_statistic`;
}

/** An earlier release recycled log files, and those go only once the log has passed through them. */
async function dropLog(db: Db): Promise<void> {
  await db.$executeRaw`CHECKPOINT`;
  for (const _file of await db.$queryRaw<unknown[]>`SELECT name FROM pg_ls_waldir()`) {
    await db.$queryRaw`SELECT pg_switch_wal()::text`;
    await db.$executeRaw`CHECKPOINT`;
  }
}

/** Leaves nothing in the files but the rows that are alive. Others get a turn between tables. */
export function rewriteFiles(db: Db, freeBytes: number): Promise<void> {
  return inLane("bulk", async () => {
    await rewriteTables(db, freeBytes);
    await dropLog(db);
  });
}
