import { PrismaPg } from "@prisma/adapter-pg";
import pg from "pg";
import { HOUR_MS } from "@/lib/domain/clock";
import type { Connection, RunSql } from "./connection";
import { givingWay } from "./give-way";
import {
  adapterOverLanes,
  CONNECTIONS,
  currentLane,
  type Lane,
  type LaneAdapter,
  perLane,
} from "./lanes";
import { keepListening } from "./listener";
import { checkRoutes } from "./pooler";
import { endWhenSilent, PATIENCE_MS, serverDeadlines, settingsFor } from "./server-client";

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

function sqlOn(target: pg.Pool | pg.PoolClient): RunSql {
  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> =>
    [await target.query(text, values)].flat().flatMap((result) => result.rows);
}

interface LanePool {
  pool: pg.Pool;
  adapter: PrismaPg;
  /** Through a pooler, these are set in each transaction. */
  localDeadlines: string | null;
}

/** Through a pooler, a session is anyone's: it keeps neither settings nor named statements. */
function openPool(lane: Lane, url: string, pooled: boolean, patienceMs: number): LanePool {
  const deadlineMs = lane === "bulk" ? HOUR_MS : patienceMs;
  const pool = new pg.Pool({
    ...settingsFor(url, patienceMs),
    // A whole backlog may arrive at once, and is stored in turn.
    ...(lane === "mail" && { connectionTimeoutMillis: 4 * patienceMs }),
    max: CONNECTIONS[lane],
    // Sooner than the deadline, so that after a failover no dead connection is left to be tried.
    idleTimeoutMillis: (patienceMs * 2) / 3,
    async onConnect(client) {
      endWhenSilent(client as pg.Client, deadlineMs);
      // pg reads dates in no other style. PgBouncer keeps this setting for each of its clients.
      await client.query("SET DateStyle = ISO");
      if (!pooled) await client.query(serverDeadlines(deadlineMs, "session"));
    },
  });
  // A broken connection fails its query, and the pool replaces it. Unheard, the event would end the
  // process.
  pool.on("error", () => {});
  return {
    pool,
    adapter: new PrismaPg(pool, pooled ? {} : { statementNameGenerator: statementNamer() }),
    localDeadlines: pooled ? serverDeadlines(deadlineMs, "transaction") : null,
  };
}

async function laneAdapter({ adapter, localDeadlines }: LanePool): Promise<LaneAdapter> {
  const opened = await adapter.connect();
  if (!localDeadlines) return opened;
  return {
    queryRaw: (query) => opened.queryRaw(query),
    executeRaw: (query) => opened.executeRaw(query),
    async startTransaction(level) {
      const tx = await opened.startTransaction(level);
      const send = (sql: string): Promise<number> => tx.executeRaw({ sql, args: [], argTypes: [] });
      try {
        await send(localDeadlines);
        return tx;
      } catch (fault) {
        await send("ROLLBACK").finally(() => tx.rollback());
        throw fault;
      }
    },
  };
}

export interface ServerOptions {
  /** The database itself, when `url` is a pooler's. */
  directUrl?: string;
  /** How long the database may keep a statement waiting. */
  patienceMs?: number;
}

export async function openServer(
  url: string,
  { directUrl, patienceMs = PATIENCE_MS }: ServerOptions = {},
): Promise<Connection> {
  await checkRoutes(url, directUrl, patienceMs);
  const direct = directUrl ?? url;
  const lanes = perLane((lane) =>
    lane === "bulk"
      ? openPool(lane, direct, false, patienceMs)
      : openPool(lane, url, direct !== url, patienceMs),
  );
  const stops: (() => Promise<void>)[] = [];
  return {
    embedded: false,
    adapter: adapterOverLanes(lanes.main.adapter, async (lane) =>
      givingWay(lane, await laneAdapter(lanes[lane])),
    ),
    sql: (text, values) => sqlOn(lanes[currentLane()].pool)(text, values),
    transaction: async (work) => {
      const client = await lanes.bulk.pool.connect();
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
      void stops.push(await keepListening(direct, patienceMs, channel, onPayload)),
    close: async () => {
      await Promise.all(stops.map((stop) => stop()));
      await Promise.all(Object.values(lanes).map(({ pool }) => pool.end()));
    },
  };
}
