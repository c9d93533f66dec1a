import type { RunSql } from "@/lib/db/connection";

export interface Table {
  /** Quoted, ready for SQL, as are the columns' names. */
  name: string;
  columns: { name: string; type: string }[];
}

export const JOB_TABLE = "pgboss.job";

/**
 * Every table of the desk's, and the queue's jobs. They come from the catalogue, so a new table
 * cannot be left out.
 */
export async function listTables(sql: RunSql): Promise<Table[]> {
  const rows = await sql<{ name: string; columns: string }>(`
    SELECT c.oid::regclass::text AS name,
      json_agg(json_build_object('name', quote_ident(a.attname), 'type', format_type(a.atttypid, a.atttypmod)) ORDER BY a.attnum)::text AS columns
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
    JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped AND a.attgenerated = ''
    WHERE (n.nspname = current_schema() AND c.relkind = 'r' AND c.relname <> '_prisma_migrations') OR c.oid = to_regclass('${JOB_TABLE}')
    GROUP BY c.oid ORDER BY 1`);
  return rows.map(({ name, columns }) => ({ name, columns: JSON.parse(columns) }));
}

export async function holdsDesk(sql: RunSql): Promise<boolean> {
  const [table] = await sql<{ found: boolean }>(
    `SELECT to_regclass('"Installation"') IS NOT NULL AS found`,
  );
  return table?.found === true && (await sql(`SELECT 1 AS one FROM "Installation"`)).length > 0;
}
