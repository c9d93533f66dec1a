import type { Db } from "@/lib/db/types";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import { openDesk } from "@/lib/desk/open-desk";
import { must } from "@/lib/domain/result";
import { ADMIN } from "@/lib/testing/desk-process";
import { createDatabase, startCluster } from "@/lib/testing/postgres-cluster";
import { auditPage } from "@/lib/views/audit-log";
import { dashboard, dashboardPeriod } from "@/lib/views/dashboard";
import { runList } from "@/lib/views/run-list";
import { trace } from "@/lib/views/trace";
import { fillSampleMonth } from "./sample-month";

const SIZES = [1000, 100_000];
const ROUNDS = 60;

const VIEWS: Record<string, (db: Db) => Promise<unknown>> = {
  "Dashboard, 30 days": (db) => dashboard(db, dashboardPeriod({}, new Date()), new Date()),
  Trace: async (db) => must(await trace(db, "run_000000500", {}, new Date())),
  Runs: (db) => runList(db, {}),
  "Runs by stop reason": (db) => runList(db, { stop_reason: "deadline" }),
  "Runs by customer": (db) => runList(db, { customer: "77@example.com" }),
  "Runs above a cost": (db) => runList(db, { cost_above: "0.05" }),
  "Runs by a common refund reason": (db) => runList(db, { refund_reason: "damaged" }),
  "Runs by a rare refund reason": (db) => runList(db, { refund_reason: "not_received" }),
  "Runs by two common filters that never meet": (db) => runList(db, { task_class: "question", refund_reason: "late" }),
  "Audit search, common word": (db) => auditPage(db, { q: "approved" }),
  "Audit search, one order": (db) => auditPage(db, { q: "A000000500" }),
  "Audit search, word in 2% of entries": (db) => auditPage(db, { q: "not_received" }),
};

/** The desks take turns, so that a busy moment of the machine slows both. */
async function mediansMs(desks: Desk[], view: (db: Db) => Promise<unknown>): Promise<number[]> {
  const samples = desks.map(({ db }) => ({ db, timesMs: [] as number[] }));
  for (let round = 0; round < ROUNDS; round += 1) {
    for (const { db, timesMs } of samples) {
      const startedMs = performance.now();
      await view(db);
      timesMs.push(performance.now() - startedMs);
    }
  }
  return samples.map(({ timesMs }) => timesMs.toSorted((a, b) => a - b)[ROUNDS / 2] ?? 0);
}

const cluster = await startCluster();
const desks: Desk[] = [];
try {
  for (const runs of SIZES) {
    const desk = await openDesk(readConfig({ ...ADMIN, LOG_LEVEL: "silent", DATABASE_URL: await createDatabase(cluster.url) }));
    desks.push(desk);
    await fillSampleMonth(desk, runs);
  }
  console.log(`Median ms at ${SIZES.join(" and ")} runs, without drawing the page`);
  for (const [name, view] of Object.entries(VIEWS)) {
    console.log([...(await mediansMs(desks, view)).map((ms) => ms.toFixed(1)), name].join("\t"));
  }
} finally {
  for (const desk of desks) await desk.close();
  cluster.destroy();
}
