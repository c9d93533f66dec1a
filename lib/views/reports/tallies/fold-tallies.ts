import type { Db } from "@/lib/db/types";

const BATCH_ROWS = 20_000;

// One statement, so a crash or a reader sees each change in exactly one of the two tables.
// Its ORDER BY makes processes that fold at once lock the totals in the same order.
async function foldBatch(db: Db): Promise<boolean> {
  const totalsChanged = await db.$executeRaw`
    WITH moved AS (
      DELETE FROM "TallyChange"
      WHERE seq = ANY (ARRAY(SELECT seq FROM "TallyChange" LIMIT ${BATCH_ROWS}
        FOR UPDATE SKIP LOCKED))
      RETURNING *)
    INSERT INTO "Tally" (measure, day, currency, sample, label, count, total)
    SELECT measure, day, currency, sample, label, sum(count), sum(total) FROM moved
    GROUP BY 1, 2, 3, 4, 5 ORDER BY 1, 2, 3, 4, 5
    ON CONFLICT (measure, day, currency, sample, label)
    DO UPDATE SET count = "Tally".count + excluded.count, total = "Tally".total + excluded.total`;
  return totalsChanged > 0;
}

/** Adds the waiting changes to the daily totals. It changes no figure: readers add both tables. */
export async function foldTallies(db: Db): Promise<void> {
  if (!(await foldBatch(db))) return;
  while (await foldBatch(db)) {}
  // Every reader scans this table, and the embedded database has no autovacuum to clear out the
  // deleted rows.
  await db.$executeRaw`VACUUM (SKIP_LOCKED) "TallyChange"`;
}
