import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ANSWER, agentDesk, refundCall } from "@/lib/testing/agent-desk";
import { hasPgBouncer, startPgBouncer } from "@/lib/testing/pgbouncer";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { startRelay } from "@/lib/testing/relay";
import { addOrder } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";
import { openClient } from "./client";
import { isDatabaseDown } from "./faults";
import { CONNECTIONS, inLane } from "./lanes";
import { openServer, type ServerOptions } from "./server";

const patienceMs = 3000;
const WAIT = { timeout: 30_000 };

const newDatabase = () => createDatabase(process.env.TEST_DATABASE_URL ?? "");

async function open(url: string, options: ServerOptions = { patienceMs }) {
  const connection = await openServer(url, options);
  onTestFinished(connection.close);
  return { connection, db: await openClient(connection) };
}

async function holdLock(url: string): Promise<() => Promise<void>> {
  const { connection } = await open(url, {});
  await connection.sql("SELECT pg_advisory_lock(1)");
  return async () => void (await connection.sql("SELECT pg_advisory_unlock(1)"));
}

describe.skipIf(!hasServer)("a PostgreSQL server", () => {
  test("connections that go silent fail, free their locks, and are replaced, the listener's too", async () => {
    const url = await newDatabase();
    const relay = await startRelay(url);
    onTestFinished(relay.close);
    const { connection, db } = await open(relay.url);
    const heard = vi.fn();
    await connection.listen("news", heard);
    const cutOff = db.$transaction(
      async (tx) => {
        await tx.$executeRaw`SELECT pg_advisory_xact_lock(1)`;
        relay.goSilent();
        await tx.$executeRaw`SELECT 1`;
      },
      { timeout: 60_000 },
    );
    expect(isDatabaseDown(await cutOff.catch((fault) => fault))).toBe(true);
    await db.$executeRaw`SELECT pg_advisory_xact_lock(1)`;
    await expect.poll(() => heard.mock.calls, WAIT).toEqual([[null], [null]]);
    await connection.sql("NOTIFY news, 'back'");
    await expect.poll(() => heard.mock.lastCall, WAIT).toEqual(["back"]);
  });

  test("a wait for a lock ends, but not in the lane for long work", async () => {
    const url = await newDatabase();
    const { db } = await open(url);
    const unlock = await holdLock(url);
    const patient = inLane("bulk", () => db.$executeRaw`SELECT pg_advisory_xact_lock(1)`);
    const fault = await db.$executeRaw`SELECT pg_advisory_xact_lock(1)`.catch((error) => error);
    expect([isDatabaseDown(fault), fault.message]).toEqual([true, expect.stringMatching(/lock t/)]);
    await unlock();
    expect(await patient).toBe(1);
  });

  test("runs that hold every connection of theirs hold up no other lane", async () => {
    const url = await newDatabase();
    const { db } = await open(url, {});
    const unlock = await holdLock(url);
    const all = Object.values(CONNECTIONS).reduce((sum, size) => sum + size, 0);
    const runs = Array.from({ length: all }, () =>
      inLane("runs", () => db.$executeRaw`SELECT pg_advisory_xact_lock(1)`),
    );
    const blocked = () => db.$queryRaw`
      SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'advisory'`;
    await expect.poll(blocked, WAIT).toHaveLength(CONNECTIONS.runs);
    for (const lane of ["watch", "workers"] as const)
      expect(await inLane(lane, blocked)).toHaveLength(CONNECTIONS.runs);
    await unlock();
    await Promise.all(runs);
  });
});

describe.skipIf(!hasServer || !hasPgBouncer)("PgBouncer in transaction mode", () => {
  test("with the direct address, refunds are made and live updates arrive", async () => {
    const DATABASE_DIRECT_URL = await newDatabase();
    const env = { DATABASE_DIRECT_URL, DATABASE_URL: await startPgBouncer(DATABASE_DIRECT_URL) };
    const { desk, say } = await agentDesk(
      ({ messages }) => (messages.length > 2 ? ANSWER : refundCall(messages[1]?.content ?? "")),
      { env },
    );
    const ids = ["A", "B", "C", "D", "E", "F", "G", "H"];
    const changed = vi.fn();
    for (const id of ids)
      desk.changes.subscribe((await addOrder(desk, { id })).customerId, changed);
    const answers = await Promise.all(ids.map((id) => say(id)));
    expect(answers.map(({ refund_ids }) => refund_ids.length)).toEqual(ids.map(() => 1));
    await expect.poll(() => changed, WAIT).toHaveBeenCalled();
  });

  test("a wait for a lock ends, and the deadline stays out of the pooler's sessions", async () => {
    const directUrl = await newDatabase();
    const { db } = await open(await startPgBouncer(directUrl), { directUrl, patienceMs });
    await holdLock(directUrl);
    const waiting = db.$transaction((tx) => tx.$executeRaw`SELECT pg_advisory_xact_lock(1)`);
    await expect(waiting).rejects.toThrow(/lock timeout/);
    expect(await db.$queryRaw`SHOW lock_timeout`).toEqual([{ lock_timeout: "0" }]);
  });

  test("without the direct address, or with another database's, the start says what to set", async () => {
    const pooled = await startPgBouncer(await newDatabase());
    await expect(openServer(pooled, { patienceMs })).rejects.toThrow(/set DATABASE_DIRECT_URL/);
    const elsewhere = openServer(pooled, { directUrl: await newDatabase(), patienceMs });
    await expect(elsewhere).rejects.toThrow(/the same database/);
  });
});
