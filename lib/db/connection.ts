import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";

/** Runs SQL beside Prisma. Without values, the text may hold several statements. */
export type RunSql = <Row = Record<string, unknown>>(
  text: string,
  values?: unknown[],
) => Promise<Row[]>;

/** What the embedded database and a PostgreSQL server have in common. */
export interface Connection {
  embedded: boolean;
  adapter: SqlDriverAdapterFactory;
  sql: RunSql;
  /** For migrations and backups: it passes no pooler, and may take long. */
  transaction<T>(work: (sql: RunSql) => Promise<T>): Promise<T>;
  /** `onPayload` gets null after a break, when notifications may have been missed. */
  listen(channel: string, onPayload: (payload: string | null) => void): Promise<void>;
  /** Only the embedded database, which has one process, knows of every write. */
  whenWritten?(listener: () => void): void;
  close(): Promise<void>;
}
