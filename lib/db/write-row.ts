import type { Prisma, Tx } from "./types";

// For the writes that every case makes. Prisma's `create` and `update` do the same for several
// times the CPU time.

type Tables = Prisma.TypeMap["model"];
type Row<Table extends keyof Tables> = Tables[Table]["payload"]["scalars"];

/** A column that is left out, or undefined, is not written. */
export type Columns<Table extends keyof Tables> = Exclude<
  Tables[Table]["operations"]["createMany"]["args"]["data"],
  unknown[]
>;

function listOf(columns: object): string {
  return Object.entries(columns)
    .flatMap(([name, value]) => (value === undefined ? [] : `"${name.replaceAll('"', '""')}"`))
    .join(", ");
}

/** As JSON, from which the database reads each value as its column's type. */
function asJson(columns: object): string {
  return JSON.stringify(columns, (_name, value) =>
    typeof value === "bigint" ? String(value) : value,
  );
}

function valuesOf(table: string, columns: object, parameter: string): string {
  return `SELECT ${listOf(columns)} FROM jsonb_populate_record(NULL::"${table}", ${parameter}::jsonb)`;
}

export async function insertRow<Table extends keyof Tables>(
  tx: Tx,
  table: Table,
  columns: Columns<Table>,
): Promise<Row<Table>> {
  const [row] = await tx.$queryRawUnsafe<[Row<Table>]>(
    `INSERT INTO "${table}" (${listOf(columns)}) ${valuesOf(table, columns, "$1")} RETURNING *`,
    asJson(columns),
  );
  return row;
}

/** `key` holds the row's id, and whatever else must still be true of it. It throws otherwise. */
export async function updateRow<Table extends keyof Tables>(
  tx: Tx,
  table: Table,
  key: { [Name in keyof Row<Table>]?: Row<Table>[Name] & (string | number) },
  changes: Partial<Columns<Table>>,
): Promise<Row<Table>> {
  const parameters = Object.keys(key).map((_name, at) => `$${at + 2}`);
  const [row] = await tx.$queryRawUnsafe<Row<Table>[]>(
    `UPDATE "${table}" SET (${listOf(changes)}) = (${valuesOf(table, changes, "$1")})
    WHERE (${listOf(key)}) = (${parameters.join(", ")}) RETURNING *`,
    asJson(changes),
    ...Object.values(key),
  );
  if (!row) throw new Error(`The ${table} to be changed is gone, or has changed.`);
  return row;
}
