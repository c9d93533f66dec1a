import type { RunSql } from "@/lib/db/connection";

/**
 * Each table's rows as sorted JSON texts, the queue's jobs included. It shares no code with the
 * backup that it checks.
 */
export async function everyRow(sql: RunSql): Promise<Record<string, string[]>> {
  const tables = await sql<{ name: string; source: string }>(`
    SELECT tablename::text AS name, format('%I.%I', schemaname, tablename) AS source FROM pg_tables
    WHERE (schemaname = 'public' AND tablename <> '_prisma_migrations') OR (schemaname = 'pgboss' AND tablename = 'job')
    ORDER BY 1`);
  const rows: Record<string, string[]> = {};
  for (const { name, source } of tables) {
    const found = await sql<{ row: string }>(`SELECT to_jsonb(t)::text AS row FROM ${source} t`);
    rows[name] = found.map(({ row }) => row).sort();
  }
  return rows;
}
