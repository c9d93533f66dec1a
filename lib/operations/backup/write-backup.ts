import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { RunSql } from "@/lib/db/connection";
import { type Ending, FORMAT, type Header, type Heading } from "./backup-file";
import { listTables, type Table } from "./tables";

const BATCH_ROWS = 500;
const BATCH_ROWS_WITH_FILES = 4;

function line(entry: Header | Heading | Ending): string {
  return `${JSON.stringify(entry)}\n`;
}

async function* batchesOf(sql: RunSql, { name, columns }: Table): AsyncGenerator<string[]> {
  const size = columns.some(({ type }) => type === "bytea") ? BATCH_ROWS_WITH_FILES : BATCH_ROWS;
  const values = columns.map((column) => `${column.name}::text`).join(", ");
  await sql(
    `DECLARE backup NO SCROLL CURSOR FOR SELECT to_json(ARRAY[${values}])::text AS row FROM ${name}`,
  );
  for (;;) {
    const batch = await sql<{ row: string }>(`FETCH ${size} FROM backup`);
    if (batch.length === 0) break;
    yield batch.map(({ row }) => row);
  }
  await sql("CLOSE backup");
}

async function* backupText(sql: RunSql, now: Date): AsyncGenerator<string> {
  const migrations = await sql<Header["migrations"][number]>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY 1",
  );
  yield line({ format: FORMAT, createdAt: now.toISOString(), migrations });
  let rows = 0;
  for (const table of await listTables(sql)) {
    yield line({ table: table.name, columns: table.columns.map(({ name }) => name) });
    for await (const batch of batchesOf(sql, table)) {
      rows += batch.length;
      yield `${batch.join("\n")}\n`;
    }
  }
  const sequences = await sql<Ending["sequences"][number]>(`
    SELECT quote_ident(sequencename) AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL`);
  yield line({ rows, sequences });
}

/**
 * `sql` is a transaction that has run nothing yet. Every table is read as it stood at one instant.
 */
export async function writeBackup(sql: RunSql, file: Writable, now: Date): Promise<void> {
  await sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY");
  // A server's own style could write the day where the next one reads the month.
  await sql("SET LOCAL DateStyle = ISO");
  await pipeline(backupText(sql, now), createGzip(), file);
}
