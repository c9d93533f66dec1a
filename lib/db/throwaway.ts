import { PGlite } from "@electric-sql/pglite";
import type { Connection } from "./connection";
import { connectionTo } from "./embedded";

const idle: PGlite[] = [];

// The replica role switches off triggers, so the append-only tables empty too.
export const EMPTY_EVERY_TABLE = `DO $$ DECLARE name text; BEGIN
  SET LOCAL session_replication_role = replica;
  FOR name IN SELECT format('%I.%I', schemaname, tablename) FROM pg_tables
    WHERE (schemaname = 'public' AND tablename <> '_prisma_migrations') OR (schemaname = 'pgboss' AND tablename IN ('job', 'archive'))
  LOOP EXECUTE 'DELETE FROM ' || name; END LOOP;
END $$`;

/**
 * An empty database in memory, for tests and evals. Closing it keeps it for the next caller, as a
 * new one takes seconds.
 */
export async function openThrowaway(): Promise<Connection> {
  const pglite = idle.pop() ?? (await PGlite.create());
  await pglite.exec(EMPTY_EVERY_TABLE);
  const stops: (() => Promise<void>)[] = [];
  return {
    ...connectionTo(pglite),
    listen: async (channel, onPayload) => void stops.push(await pglite.listen(channel, onPayload)),
    async close() {
      for (const stop of stops) await stop();
      if (!idle.includes(pglite)) idle.push(pglite);
    },
  };
}
