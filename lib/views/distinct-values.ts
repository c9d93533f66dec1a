import type { Tx } from "@/lib/db/types";

const COLUMNS = {
  taskClasses: { table: '"Run"', column: '"taskClass"' },
  auditActions: { table: '"AuditEntry"', column: "action" },
};

/** The choices of a filter. It hops through the column's index from value to value, where DISTINCT would read every row. */
export async function distinctValues(tx: Tx, of: keyof typeof COLUMNS): Promise<string[]> {
  const { table, column } = COLUMNS[of];
  const rows = await tx.$queryRawUnsafe<{ value: string }[]>(`
    WITH RECURSIVE found (value) AS (
      SELECT min(${column}) FROM ${table}
      UNION ALL
      SELECT (SELECT min(${column}) FROM ${table} WHERE ${column} > found.value) FROM found WHERE found.value IS NOT NULL)
    SELECT value FROM found WHERE value IS NOT NULL LIMIT 200`);
  return rows.map(({ value }) => value);
}
