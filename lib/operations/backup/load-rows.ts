import type { RunSql } from "@/lib/db/connection";
import { SetupError } from "@/lib/domain/setup-error";
import { backupLines, type Heading, isRow } from "./backup-file";
import { JOB_TABLE, listTables, type Table } from "./tables";

const BATCH_CHARACTERS = 2_000_000;

/** Only names that the catalogue knows reach the SQL: the file's own text never does. */
function insertFor(tables: Table[], heading: Heading): string {
  const table = tables.find(({ name }) => name === heading.table);
  const values = heading.columns.map((name, index) => {
    const column = table?.columns.find((known) => known.name === name);
    if (!column)
      throw new SetupError(
        `The backup holds ${heading.table}.${name}, which its version of Refund Desk never made. Nothing was changed.`,
      );
    return `(given->>${index})::${column.type}`;
  });
  return `INSERT INTO ${table?.name} (${heading.columns.join(", ")}) OVERRIDING SYSTEM VALUE
    SELECT ${values.join(", ")} FROM jsonb_array_elements($1::text::jsonb) AS given`;
}

async function insertAll(sql: RunSql, tables: Table[], path: string): Promise<void> {
  let insert = "";
  let batch = "";
  for await (const line of backupLines(path)) {
    if (batch && (!isRow(line) || batch.length > BATCH_CHARACTERS)) {
      await sql(insert, [`[${batch}]`]);
      batch = "";
    }
    if (isRow(line)) batch += batch ? `,${line}` : line;
    else {
      const entry = JSON.parse(line) as object;
      if ("table" in entry) insert = insertFor(tables, entry as Heading);
    }
  }
}

/**
 * Replaces every table's rows with the file's. Triggers are off meanwhile, as the rows already hold
 * their effects. Foreign keys are dropped and made again, which checks them all: to switch them off
 * would take a superuser.
 */
export async function loadRows(sql: RunSql, path: string): Promise<void> {
  const tables = await listTables(sql);
  const own = tables.filter(({ name }) => name !== JOB_TABLE);
  const keys = await sql<{ owner: string; name: string; definition: string }>(`
    SELECT conrelid::regclass::text AS owner, quote_ident(conname) AS name, pg_get_constraintdef(c.oid) AS definition
    FROM pg_constraint c JOIN pg_namespace n ON n.oid = connamespace WHERE contype = 'f' AND nspname = current_schema()`);
  for (const { owner, name } of keys) await sql(`ALTER TABLE ${owner} DROP CONSTRAINT ${name}`);
  for (const { name } of own) await sql(`ALTER TABLE ${name} DISABLE TRIGGER USER`);
  for (const { name } of tables) await sql(`DELETE FROM ${name}`);
  await insertAll(sql, tables, path);
  for (const { name } of own) await sql(`ALTER TABLE ${name} ENABLE TRIGGER USER; ANALYZE ${name}`);
  for (const { owner, name, definition } of keys)
    await sql(`ALTER TABLE ${owner} ADD CONSTRAINT ${name} ${definition}`);
}
