import { sealSession, sessionCookie } from "@/lib/access/sessions";
import type { Desk } from "@/lib/desk/desk";
import { startDeskProcess } from "@/lib/testing/desk-process";
import { foldTallies } from "@/lib/views/reports/tallies/fold-tallies";
import { type Benchmark, newDesk, percentile, timeMs } from "./benchmark";
import { fillSampleMonth } from "./sample-month";

const RUNS = 100_000;
const ORDERS_A_RUN = 10;
const WARM_UP_ROUNDS = 15;
const ROUNDS = 80;

/** The key of a random run that has a refund, as `fillSampleMonth` writes it. */
function anyKey(runs: number): string {
  return String(2 * (1 + Math.floor((Math.random() * runs) / 2))).padStart(9, "0");
}

const PAGES: Record<string, (key: string) => string> = {
  "Inbox page": () => "/inbox",
  "Inbox queue": () => "/api/console/inbox",
  "Inbox counts": () => "/api/console/inbox/counts",
  "Inbox case": (key) => `/api/console/inbox/case_${key}`,
  "Search by order": (key) => `/api/console/inbox?q=A${key}`,
  "Search by email": (key) => `/api/console/inbox?q=${Number(key) / 2}@example.com`,
  "Search by refund id": (key) => `/api/console/inbox?q=rf_${key}`,
  "Search by name": (key) => `/api/console/inbox?q=sample+n${Number(key) / 2}`,
  "Search by postcode": (key) => `/api/console/inbox?q=pc${key}`,
  "Search by a message's words": (key) => `/api/console/inbox?q=parcel+p${key}`,
  "Search by a note's words": (key) => `/api/console/inbox?q=call+c${key}`,
  "Search by a word in every message": () => "/api/console/inbox?q=kettle",
  "Search by a word in 2% of messages": () => "/api/console/inbox?q=urgently",
  "Search that finds nothing": () => "/api/console/inbox?q=zeppelin",
  "Order search page": (key) => `/orders?q=A${key}`,
  "Run list page": () => "/runs",
  "Trace page": (key) => `/runs/run_${key}`,
  "Dashboard page": () => "/dashboard",
  "Contacts page": () => "/dashboard/contacts",
  "Audit search page": (key) => `/audit?q=A${key}`,
  "Audit search, a word in 2% of entries": () => "/audit?q=not_received",
  "Run list, two common filters that never meet": () =>
    "/runs?task_class=question&refund_reason=late",
  "Inbox, needs a manager": () => "/api/console/inbox?view=manager",
  "Inbox, handed over": () => "/api/console/inbox?view=handed_over",
};

/**
 * Tops the month up to ten orders a run, and gives each refund its case, with a note. One in five is
 * open and also handed over, so the backlog grows too.
 */
async function addOrdersAndCases({ db }: Desk, runs: number): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "Customer" (id, email, name, "createdAt") SELECT 'buyer_' || n,
      'buyer-' || n || '@example.com', 'Buyer b' || n, now()
    FROM generate_series(0, ${runs * 3}::int) AS n`;
  await db.$executeRaw`
    INSERT INTO "Order" (id, "customerId", currency, status, lines, "shippingMinor", "taxMinor",
      "discountMinor", "paidMinor", "refundedElsewhereMinor", provider, incidents, fingerprint,
      "updatedAt", "placedAt", postcode)
    SELECT 'B' || lpad(n::text, 9, '0'), 'buyer_' || n % ${runs * 3}::int, 'GBP', 'delivered',
      jsonb_build_array(jsonb_build_object('id', '1', 'name', 'Product ' || n % 200,
        'quantityMilli', 1000, 'unitPriceMinor', '5000', 'shareMinor', '5000')),
      0, 0, 0, 5000, 0, 'manual', '[]', '', now(), now() - n % 29 * interval '1 day', 'PB ' || n
    FROM generate_series(1, ${runs * (ORDERS_A_RUN - 0.5)}::int) AS n`;
  await db.$executeRaw`
    INSERT INTO "Case" (id, kind, "taskId", "customerId", summary, "createdAt", "openedAt")
    SELECT 'case_' || substr(id, 4), 'refund', '', "customerId", '', "createdAt", "createdAt"
    FROM "Refund"`;
  await db.$executeRaw`ANALYZE "Case"`;
  await db.$executeRaw`
    INSERT INTO "Task" (id, "caseId", kind, "subjectId", "customerId", "orderId", "refundId",
      "runId", "conversationId", summary, "openedAt", "closedAt")
    SELECT 'case_' || substr(id, 4), 'case_' || substr(id, 4), 'refund', id, "customerId",
      "orderId", id, "runId", 'con_' || substr(id, 4), reason, "createdAt",
      CASE WHEN id NOT LIKE '%0' THEN "decidedAt" END FROM "Refund"`;
  await db.$executeRaw`
    INSERT INTO "Task" (id, "caseId", kind, "subjectId", "customerId", summary, "openedAt")
    SELECT 'handoff_' || id, id, 'handoff', "conversationId", "customerId", '', "openedAt"
    FROM "Case" WHERE "closedAt" IS NULL`;
  await db.$executeRaw`
    INSERT INTO "StaffNote" (id, "customerId", "caseId", "staffId", text, "createdAt")
    SELECT id, "customerId", id, (SELECT min(id) FROM "Staff"), 'Call c' || substr(id, 6), "createdAt"
    FROM "Case"`;
  await db.$executeRaw`ANALYZE`;
  // These were paid before they had a case.
  await db.$executeRaw`SELECT count_paid_case(id) FROM "Case"`;
  await foldTallies(db);
  await db.$executeRaw`VACUUM ANALYZE`;
}

async function serveSample(
  serverUrl: string,
  runs: number,
): Promise<{ loadMs(page: (key: string) => string): Promise<number>; stop(): Promise<void> }> {
  const { desk, env } = await newDesk(serverUrl);
  await fillSampleMonth(desk, runs);
  await addOrdersAndCases(desk, runs);
  const { id, sessionVersion: version } = await desk.db.staff.findFirstOrThrow();
  const cookie = `${sessionCookie(desk, "staff").name}=${await sealSession(desk, { kind: "staff", id, version })}`;
  await desk.db.$executeRaw`CHECKPOINT`;
  await desk.close();
  const server = await startDeskProcess(env);
  return {
    stop: server.stop,
    loadMs: (page) =>
      timeMs(async () => {
        const path = page(anyKey(runs));
        const response = await fetch(server.url + path, {
          headers: { cookie },
          redirect: "manual",
        });
        // A page that fails after its first bytes still has status 200, and says so with a digest.
        if (/data-dgst=|\$RX\(/.test(await response.text()) || !response.ok)
          throw new Error(`${path} failed with ${response.status}.`);
      }),
  };
}

/** Two servers, one at a hundredth of the other's size, asked in turn. */
export const pagesAtScale: Benchmark = async (serverUrl) => {
  const [small, large] = [
    await serveSample(serverUrl, RUNS / 100),
    await serveSample(serverUrl, RUNS),
  ];
  const figures = [];
  try {
    for (const [measure, page] of Object.entries(PAGES)) {
      const timesMs: [small: number, large: number][] = [];
      while (timesMs.length < WARM_UP_ROUNDS + ROUNDS)
        timesMs.push([await small.loadMs(page), await large.loadMs(page)]);
      const [smallMs = 0, largeMs = 0] = ([0, 1] as const).map((size) =>
        percentile(
          timesMs.slice(WARM_UP_ROUNDS).map((pair) => pair[size]),
          95,
        ),
      );
      const value = `${smallMs.toFixed(1)} ms small, ${largeMs.toFixed(1)} ms large: ${(largeMs / smallMs).toFixed(2)} times`;
      figures.push({
        measure,
        value,
        target: { text: "at most 1.5", met: largeMs <= smallMs * 1.5 },
      });
    }
  } finally {
    await Promise.all([small.stop(), large.stop()]);
  }
  return figures;
};
