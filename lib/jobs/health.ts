import { statfs } from "node:fs/promises";
import { whenAborted, withTimeLimit } from "@/lib/agent/time-limit";
import { inLane } from "@/lib/db/lanes";
import type { Desk } from "@/lib/desk/desk";
import { MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { count } from "@/lib/domain/words";
import { type Unsettled, unsettledWorkers } from "./pulse";

/** `failing`: the desk cannot do its job. `warning`: it can, but someone should look. */
export type Check = { status: "ok" } | { status: "warning" | "failing"; message: string };

export type Health = Record<"database" | "workers" | "queue", Check> & { disk?: Check };

const OK: Check = { status: "ok" };
const ANSWER_WITHIN_MS = 5 * SECOND_MS;
const MB = 2 ** 20;
const FREE_BYTES = { warning: 1024 * MB, failing: 64 * MB };

/** How long each kind of work may wait for its turn before managers hear of it. */
const QUEUES = {
  chat: { what: "A chat message", longestMs: MINUTE_MS },
  mail: { what: "A customer's mail", longestMs: 30 * MINUTE_MS },
  job: { what: "A payout, mail or webhook", longestMs: 5 * MINUTE_MS },
};

type Probe = Record<keyof typeof QUEUES, Date | null> & { readOnly: boolean };

/** A run behind another of its own conversation waits for that one, and not for a turn. */
async function probe({ db, intake }: Desk): Promise<Probe> {
  const [found] = await db.$queryRaw<[Probe]>`
    SELECT current_setting('transaction_read_only') = 'on' AS "readOnly",
      least(min("createdAt") FILTER (WHERE NOT "byMail"),
        ${intake.unstoredSince() ?? null}::timestamp) AS chat,
      min("createdAt") FILTER (WHERE "byMail") AS mail,
      (SELECT min(greatest(start_after, created_on)) AT TIME ZONE 'UTC' FROM pgboss.job
        WHERE state < 'active') AS job
    FROM "Run" WHERE "endedAt" IS NULL AND state = 'queued' AND "conversationId" NOT IN (
      SELECT "conversationId" FROM "Run" WHERE state = 'running')`;
  return found;
}

function checkDatabase(found: Probe | null): Check {
  if (!found) return { status: "failing", message: "The database is not answering." };
  return found.readOnly ? { status: "failing", message: "The database takes no writes." } : OK;
}

/** Never `failing`: to restart a desk that is only behind, or route around it, would not help. */
function checkQueue(found: Probe | null, now: Date): Check {
  if (!found) return { status: "warning", message: "The queue could not be read." };
  const late = Object.entries(QUEUES).flatMap(([name, { what, longestMs }]) => {
    const waitedMs = +now - +(found[name as keyof typeof QUEUES] ?? now);
    const waited = count(Math.floor(waitedMs / MINUTE_MS), "minute");
    return waitedMs >= longestMs ? `${what} has waited ${waited} for its turn.` : [];
  });
  return late.length > 0 ? { status: "warning", message: late.join(" ") } : OK;
}

/** Another fault may be one row's, or an outside service's, and the rest of the desk still works. */
function stateOf({ since, lastFault }: Unsettled, now: Date): Check["status"] {
  const forMs = +now - +since;
  if (lastFault === "database" && forMs >= 30 * SECOND_MS) return "failing";
  if (lastFault) return forMs >= MINUTE_MS ? "warning" : "ok";
  if (forMs >= 30 * MINUTE_MS) return "failing";
  return forMs >= 5 * MINUTE_MS ? "warning" : "ok";
}

function checkWorkers(desk: Desk): Check {
  const now = desk.clock.now();
  const stuck = [...unsettledWorkers(desk)]
    .map(([name, pulse]) => ({ name, status: stateOf(pulse, now) }))
    .filter(({ status }) => status !== "ok");
  if (stuck.length === 0) return OK;
  return {
    status: stuck.some(({ status }) => status === "failing") ? "failing" : "warning",
    message: `Background work is not getting done: ${stuck.map(({ name }) => name).join(", ")}.`,
  };
}

async function checkDisk(folder: string): Promise<Check> {
  const disk = await statfs(folder).catch(() => null);
  if (!disk) return { status: "warning", message: "The data folder's disk could not be read." };
  const freeBytes = disk.bavail * disk.bsize;
  if (freeBytes >= FREE_BYTES.warning) return OK;
  const free = `${Math.floor(freeBytes / MB)} MB free`;
  return freeBytes < FREE_BYTES.failing
    ? { status: "failing", message: `The data folder's disk is full, with ${free}.` }
    : { status: "warning", message: `The data folder's disk is nearly full, with ${free}.` };
}

const probing = new WeakMap<Desk, Promise<Probe | null>>();

/** Anyone may ask for health, so those who ask together share one statement. */
function sharedProbe(desk: Desk): Promise<Probe | null> {
  const asked =
    probing.get(desk) ??
    withTimeLimit(desk.clock, ANSWER_WITHIN_MS, null, (signal) =>
      Promise.race([inLane("watch", () => probe(desk)), whenAborted(signal)]),
    )
      .catch((fault) => {
        desk.log.error({ fault }, "the database failed its health check");
        return null;
      })
      .finally(() => probing.delete(desk));
  probing.set(desk, asked);
  return asked;
}

/** A PostgreSQL server's disk cannot be seen from here, so only the embedded database has one. */
export async function checkHealth(desk: Desk): Promise<Health> {
  const { DATABASE_URL, DATA_DIR } = desk.config;
  const found = await sharedProbe(desk);
  return {
    database: checkDatabase(found),
    workers: checkWorkers(desk),
    queue: checkQueue(found, desk.clock.now()),
    ...(!DATABASE_URL && { disk: await checkDisk(DATA_DIR) }),
  };
}
