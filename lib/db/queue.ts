import PgBoss from "pg-boss";
import type { Connection } from "./connection";
import type { Tx } from "./types";

const JOB_NAMES = ["payout", "mail", "webhook", "trace", "shop_order"] as const;

export type JobName = (typeof JOB_NAMES)[number];

/** A job only names a row. The row holds the state, so running a job twice does no harm. */
export type JobHandler = (subjectId: string) => Promise<void>;

export interface Queue {
  /** The job exists if, and only if, `tx` commits. */
  enqueue(tx: Tx, name: JobName, subjectId: string, startAt?: Date): Promise<void>;
  /**
   * Runs a batch of the jobs that are due, and returns how many. One that throws is retried later.
   */
  work(name: JobName, handle: JobHandler): Promise<number>;
}

const BATCH_SIZE = 25;
const RETRIES = { retryLimit: 12, retryDelay: 5, retryBackoff: true, expireInSeconds: 120 };

async function install(boss: PgBoss): Promise<void> {
  await boss.start();
  const existing = (await boss.getQueues()).map((queue) => queue.name);
  for (const name of JOB_NAMES) {
    if (!existing.includes(name)) await boss.createQueue(name, { name, ...RETRIES });
  }
}

export async function openQueue(
  connection: Connection,
  onError: (error: Error) => void,
): Promise<Queue & { close(): Promise<void> }> {
  const boss = new PgBoss({
    db: { executeSql: async (text, values) => ({ rows: await connection.sql(text, values) }) },
    schedule: false,
    maintenanceIntervalSeconds: 30,
  });
  boss.on("error", onError);
  if (connection.embedded) await install(boss);
  else {
    // Two processes that create the queues' tables at once deadlock.
    await connection.transaction(async (sql) => {
      await sql("SELECT pg_advisory_xact_lock(hashtext('refund-desk queue'))");
      await install(boss);
    });
  }
  return {
    async enqueue(tx, name, subjectId, startAt) {
      const executeSql = async (text: string, values: unknown[]): Promise<{ rows: unknown[] }> => ({
        rows: await tx.$queryRawUnsafe<unknown[]>(text, ...values.map((value) => value ?? null)),
      });
      await boss.send(
        name,
        { subjectId },
        { db: { executeSql }, ...(startAt && { startAfter: startAt }) },
      );
    },
    async work(name, handle) {
      const jobs = await boss.fetch<{ subjectId: string }>(name, { batchSize: BATCH_SIZE });
      const done: string[] = [];
      await Promise.all(
        jobs.map(async (job) => {
          try {
            await handle(job.data.subjectId);
            done.push(job.id);
          } catch (error) {
            onError(error as Error);
            await boss.fail(name, job.id);
          }
        }),
      );
      if (done.length > 0) await boss.deleteJob(name, done);
      return jobs.length;
    },
    close: () => boss.stop({ graceful: false, close: false }),
  };
}
