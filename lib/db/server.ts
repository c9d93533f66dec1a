import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { SetupError } from "@/lib/domain/setup-error";
import type { Connection, RunSql } from "./connection";

const MOST_STATEMENTS = 400;
const MOST_ARGUMENTS = 40;
const LONGEST_ARGUMENT = 8000;

/**
 * Names statements so that each connection plans them once: for most of ours, planning takes longer
 * than running. An empty name plans afresh. Bulk statements get that, because a plan made for a
 * small table must not outlive an import's first batch.
 */
function statementNamer(): (query: { sql: string; args: unknown[] }) => string {
  const names = new Map<string, string>();
  return ({ sql, args }) => {
    if (
      args.length > MOST_ARGUMENTS ||
      args.some((value) => typeof value === "string" && value.length > LONGEST_ARGUMENT)
    )
      return "";
    if (!names.has(sql) && names.size < MOST_STATEMENTS) names.set(sql, `desk_${names.size}`);
    return names.get(sql) ?? "";
  };
}

const POOL_SIZE = 16;
const CONNECT_TIMEOUT_MS = 15_000;
const RELISTEN_MS = 1000;

function sqlOn(target: pg.Pool | pg.PoolClient): RunSql {
  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    [await target.query(text, values)].flat().flatMap((result) => result.rows);
}

/** Listens on a connection of its own, and opens another whenever that one breaks. */
async function keepListening(
  url: string,
  channel: string,
  onPayload: (payload: string | null) => void,
): Promise<() => Promise<void>> {
  let client: pg.Client;
  let retry: NodeJS.Timeout | undefined;
  let closed = false;
  const connect = async (): Promise<void> => {
    client = new pg.Client({
      connectionString: url,
      keepAlive: true,
      connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    });
    client.on("error", () => {});
    client.on("notification", ({ payload }) => onPayload(payload ?? null));
    client.once("end", () => {
      if (!closed) retry = setTimeout(() => connect().catch(() => {}), RELISTEN_MS);
    });
    await client.connect();
    await client.query(`LISTEN ${channel}`);
    onPayload(null);
  };
  await connect();
  return async () => {
    closed = true;
    clearTimeout(retry);
    await client.end();
  };
}

export async function openServer(url: string): Promise<Connection> {
  const pool = new pg.Pool({
    connectionString: url,
    max: POOL_SIZE,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
  });
  // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the
  // process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  try {
    await pool.query("SELECT 1");
  } catch (error) {
    await pool.end();
    const { message, code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `The database in DATABASE_URL cannot be opened (${message || code}): check the address, the password and that the server runs.`,
    );
  }
  const stops: (() => Promise<void>)[] = [];
  return {
    embedded: false,
    adapter: new PrismaPg(pool, { statementNameGenerator: statementNamer() }),
    sql: sqlOn(pool),
    transaction: async (work) => {
      const client = await pool.connect();
      try {
        await client.query("BEGIN");
        const value = await work(sqlOn(client));
        await client.query("COMMIT");
        client.release();
        return value;
      } catch (error) {
        client.release(true);
        throw error;
      }
    },
    listen: async (channel, onPayload) =>
      void stops.push(await keepListening(url, channel, onPayload)),
    close: async () => {
      await Promise.all(stops.map((stop) => stop()));
      await pool.end();
    },
  };
}
