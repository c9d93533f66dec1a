import {
  type ArgType,
  ColumnTypeEnum as COLUMN,
  isDriverAdapterError,
  type SqlQuery,
  type SqlQueryable,
  type SqlResultSet,
} from "@prisma/driver-adapter-utils";
import { Prisma } from "./generated/client";

export type Driver = Pick<SqlQueryable, "queryRaw" | "executeRaw">;

type Read = (text: string) => unknown;

const toDate: Read = (text) => new Date(text);

function each(read: Read): Read {
  return (list) => Array.from(list, (text) => (text === null ? null : read(text)));
}

/** The types that a driver leaves as text. */
const READERS: Record<number, Read> = {
  [COLUMN.Int64]: BigInt,
  [COLUMN.Int64Array]: each(BigInt),
  [COLUMN.Json]: JSON.parse,
  [COLUMN.JsonArray]: each(JSON.parse),
  [COLUMN.Date]: toDate,
  [COLUMN.DateTime]: toDate,
  [COLUMN.DateTimeArray]: each(toDate),
  [COLUMN.Numeric]: (text) => new Prisma.Decimal(text),
};

function toRows({ columnNames, columnTypes, rows }: SqlResultSet): object[] {
  const readers = columnTypes.map((type) => READERS[type]);
  return rows.map((values) => {
    const row: Record<string, unknown> = {};
    columnNames.forEach((name, at) => {
      const [value, read] = [values[at], readers[at]];
      row[name] = read && value !== null ? read(value as string) : value;
    });
    return row;
  });
}

function toArgument(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(toArgument);
  if (typeof value === "bigint") return String(value);
  if (typeof value !== "object" || value === null) return value ?? null;
  return value instanceof Date || ArrayBuffer.isView(value) ? value : JSON.stringify(value);
}

function toQuery(sql: string, values: unknown[]): SqlQuery {
  const typeOf = (value: unknown): ArgType => ({
    scalarType: "unknown",
    arity: Array.isArray(value) ? "list" : "scalar",
  });
  return { sql, args: values.map(toArgument), argTypes: values.map(typeOf) };
}

function numbered(parts: readonly string[]): string {
  return parts.reduce((sql, part, at) => `${sql}$${at}${part}`);
}

/** For a fault that it knows, a driver gives only a name, and keeps the database's words aside. */
function inDatabaseWords(fault: unknown): never {
  if (isDriverAdapterError(fault) && fault.cause.originalMessage)
    Object.assign(fault, { code: fault.cause.originalCode, message: fault.cause.originalMessage });
  throw fault;
}

/**
 * Prisma's four methods for raw SQL, straight onto its driver. Prisma's own take each statement
 * through its query engine, for three times the driver's own CPU time. These send at once, not
 * when awaited, and take no `Prisma.sql` fragments.
 */
export function rawSqlOn(driver: Driver): PropertyDescriptorMap {
  const query = (sql: string, ...values: unknown[]): Promise<object[]> =>
    driver.queryRaw(toQuery(sql, values)).then(toRows, inDatabaseWords);
  const execute = (sql: string, ...values: unknown[]): Promise<number> =>
    driver.executeRaw(toQuery(sql, values)).catch(inDatabaseWords);
  return Object.getOwnPropertyDescriptors({
    $queryRawUnsafe: query,
    $executeRawUnsafe: execute,
    $queryRaw: (parts: string[], ...values: unknown[]) => query(numbered(parts), ...values),
    $executeRaw: (parts: string[], ...values: unknown[]) => execute(numbered(parts), ...values),
  });
}
