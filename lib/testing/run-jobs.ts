import type { JobName } from "@/lib/db/queue";
import type { Desk } from "@/lib/desk/desk";
import type { Background } from "@/lib/jobs/background";

/** One turn of the workers: each queued job that is due on the desk's clock, then each sweep. */
export async function runJobs(desk: Desk, { jobs = {}, sweeps = [] }: Background): Promise<void> {
  // The queue reads the database's clock, which a test cannot move, and passes over a job that is
  // due this very millisecond.
  await desk.db.$executeRaw`
    UPDATE pgboss.job SET start_after = now() - interval '1 second'
    WHERE start_after <= greatest(now(), ${desk.clock.now().toISOString()}::text::timestamptz)`;
  for (const [name, handle] of Object.entries(jobs)) {
    while (await desk.queue.work(name as JobName, (subjectId) => handle(desk, subjectId))) {}
  }
  for (const sweep of sweeps) await sweep.run(desk);
}
