import { inLane } from "@/lib/db/lanes";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS } from "@/lib/domain/clock";
import { summarise } from "@/lib/evals/summary";
import { foldTallies } from "@/lib/views/reports/tallies/fold-tallies";

// Rows are written directly, with every trigger on. Costs spread over two powers of ten, and waits
// over four.
const RUNS_AND_REFUNDS = [
  `CREATE TEMP TABLE sample ON COMMIT DROP AS SELECT n, lpad(n::text, 9, '0') AS key, (n / 2)::text AS customer,
     (now() AT TIME ZONE 'UTC') - interval '29 days' * (1 - n::float8 / :runs) AS at,
     (1e6 * 10 ^ (random() + random()))::bigint AS cost, interval '10 seconds' * 10 ^ (2 * (random() + random())) AS wait,
     CASE WHEN n % 9 = 0 THEN 'late' WHEN n % 100 = 2 THEN 'not_received' ELSE 'damaged' END AS reason
   FROM generate_series(1, :runs) AS n`,
  `INSERT INTO "Customer" (id, email, name, "createdAt") SELECT 'cus_' || customer, customer || '@example.com', 'Sample n' || customer, min(at) FROM sample GROUP BY customer`,
  `INSERT INTO "Conversation" (id, "customerId", title, "createdAt") SELECT 'con_' || key, 'cus_' || customer, 'Sample', at FROM sample`,
  `INSERT INTO "Message" (seq, "conversationId", author, text, "createdAt") SELECT n, 'con_' || key, 'customer', 'The kettle leaks. Parcel p' || key
     || CASE WHEN n % 50 = 0 THEN ', urgently' ELSE '' END, at FROM sample`,
  `INSERT INTO "Run" (id, "conversationId", "customerId", "messageSeq", mode, "taskClass", "settingsVersion", "limitsOwner", state, "stopReason",
     currency, "costNano", "costEstimated", "modelCalls", "createdAt", "startedAt", "endedAt")
   SELECT 'run_' || key, 'con_' || key, 'cus_' || customer, n, (ARRAY['auto', 'agent', 'workflow'])[1 + n % 3], (ARRAY['refund', 'question'])[1 + n % 2],
     1, 'Sample', 'ended', CASE WHEN n % 7 = 0 THEN (enum_range(NULL::"StopReason"))[2 + n % 12] ELSE 'completed' END,
     'USD', cost, n % 50 = 0, 2, at, at, at + interval '4 seconds' FROM sample`,
  `INSERT INTO "Step" ("runId", position, kind, "startedAt", outcome, result)
   SELECT 'run_' || key, position, (enum_range(NULL::"StepKind"))[1 + position % 2], at, 'ok', '{}' FROM sample, generate_series(0, 2) AS position`,
  `INSERT INTO "Order" (id, "customerId", currency, status, lines, "shippingMinor", "taxMinor", "discountMinor", "paidMinor",
     "refundedElsewhereMinor", provider, incidents, fingerprint, "updatedAt", "placedAt", postcode)
   SELECT 'A' || key, 'cus_' || customer, 'GBP', 'delivered', '[]', 0, 0, 0, 5000, 0, 'manual', '[]', '', at, at, 'PC ' || key FROM sample WHERE n % 2 = 0`,
  `INSERT INTO "Refund" (id, "orderId", "customerId", "runId", source, reason, items, "amountMinor", "proposedMinor", currency, status, verdict,
     "restsOnRecords", facts, rule, "decidedById", "decidedAt", provider, "createdAt")
   SELECT 'rf_' || key, 'A' || key, 'cus_' || customer, 'run_' || key, 'agent', reason,
     jsonb_build_array(jsonb_build_object('line_id', '1', 'name', 'Product ' || n / 2 % 10, 'quantity', 1)), 5000, 5000, 'GBP', 'paid', 'due',
     false, '[]', '{}', (SELECT min(id) FROM "Staff"), at + wait, 'manual', at FROM sample WHERE n % 2 = 0`,
  `INSERT INTO "LedgerEntry" (at, "refundId", kind, "amountMinor", currency, provider, day, "taxMinor", reason)
   SELECT "decidedAt", id, 'payment', "amountMinor", currency, provider, to_char("decidedAt", 'YYYY-MM-DD'), 0, reason FROM "Refund" ORDER BY 1`,
  `INSERT INTO "AuditEntry" (at, "actorKind", "actorName", action, "subjectId", detail)
   SELECT at, 'staff', 'Sample Support', 'refund.' || verb, 'rf_' || key, jsonb_build_object('order_id', 'A' || key, 'reason', reason)
   FROM sample, unnest(ARRAY['requested', 'approved', 'paid']) AS verb WHERE n % 2 = 0 ORDER BY n`,
];

const OTHER_ORDERS = [
  `INSERT INTO "Customer" (id, email, name, "createdAt") SELECT 'buyer_' || n,
   'buyer-' || n || '@example.com', 'Buyer b' || n, now()
 FROM generate_series(0, (3 * :runs)) AS n`,
  `INSERT INTO "Order" (id, "customerId", currency, status, lines, "shippingMinor", "taxMinor",
   "discountMinor", "paidMinor", "refundedElsewhereMinor", provider, incidents, fingerprint,
   "updatedAt", "placedAt", postcode)
 SELECT 'B' || lpad(n::text, 9, '0'), 'buyer_' || n % (3 * :runs), 'GBP', 'delivered',
   jsonb_build_array(jsonb_build_object('id', '1', 'name', 'Product ' || n % 200,
     'quantityMilli', 1000, 'unitPriceMinor', '5000', 'shareMinor', '5000')),
   0, 0, 0, 5000, 0, 'manual', '[]', '', now(), now() - n % 29 * interval '1 day', 'PB ' || n
 FROM generate_series(1, (9.5 * :runs)::int) AS n`,
];

// Every second case is open and also handed over, so the backlog grows too. They were paid before
// they had a case, so they are counted at the end.
const CASES = [
  `INSERT INTO "Case" (id, kind, "taskId", "customerId", summary, "createdAt", "openedAt")
 SELECT 'case_' || substr(id, 4), 'refund', '', "customerId", '', "createdAt", "createdAt"
 FROM "Refund"`,
  `INSERT INTO "Task" (id, "caseId", kind, "subjectId", "customerId", "orderId", "refundId",
   "runId", "conversationId", summary, "openedAt", "closedAt")
 SELECT 'case_' || substr(id, 4), 'case_' || substr(id, 4), 'refund', id, "customerId",
   "orderId", id, "runId", 'con_' || substr(id, 4), reason, "createdAt",
   CASE WHEN substr(id, 4)::int % 4 <> 0 THEN "decidedAt" END FROM "Refund"`,
  `INSERT INTO "Task" (id, "caseId", kind, "subjectId", "customerId", summary, "openedAt")
 SELECT 'handoff_' || id, id, 'handoff', "conversationId", "customerId", '', "openedAt"
 FROM "Case" WHERE "closedAt" IS NULL`,
  `INSERT INTO "StaffNote" (id, "customerId", "caseId", "staffId", text, "createdAt")
 SELECT id, "customerId", id, (SELECT min(id) FROM "Staff"), 'Call c' || substr(id, 6), "createdAt"
 FROM "Case"`,
  `SELECT count_paid_case(id) FROM "Case"`,
];

const SIDE_LISTS = [
  `INSERT INTO "ReceivedMail" (id, "from", subject, text, parents, verified, "setAside", "filesLeftOut", "createdAt")
 SELECT 'rcv_' || key, customer || '@example.com', 'Away', 'I am away.', '{}', false, 'An automatic reply.', '{}', at FROM sample`,
  `INSERT INTO "Import" (id, format, author, expected, created, "startedAt", "updatedAt", "finishedAt")
 SELECT 'imp_' || key, 'csv', 'Sample', 100, 100, at, at, at FROM sample WHERE n % 8 = 1`,
  `INSERT INTO "Alert" (id, kind, key, text, href, "createdAt")
 SELECT 'alr_' || key, 'costly_run', key, 'A run was costly.', '/runs/run_' || key, at FROM sample WHERE n % 8 = 1`,
  `INSERT INTO "HelpPage" (id, title, body, "updatedAt") VALUES ('hlp_sample', 'Returns', 'Post it back.', now())`,
];

function writeEvalResult({ db, clock }: Desk): Promise<unknown> {
  const summary = summarise({
    started_at: clock.now().toISOString(),
    model: "sample",
    scripted: true,
    mode: "auto",
    k: 1,
    scenarios: 1,
    currency: "USD",
    spent: "0",
    stopped: null,
    trials: [],
  });
  return db.storedEval.create({
    data: {
      id: "evl_sample",
      summary: { ...summary },
      trials: [],
      author: "Sample",
      createdAt: clock.now(),
    },
  });
}

function write({ db }: Desk, statements: string[], runs: number): Promise<void> {
  return db.$transaction(
    async (tx) => {
      await tx.$executeRaw`SELECT setseed(0.5)`;
      // A trigger keeps the plan that it made while a table was empty, and would read the whole
      // table for each new row.
      await tx.$executeRaw`SET LOCAL enable_seqscan = off`;
      await tx.$executeRaw`SET LOCAL jit = off`;
      for (const sql of statements)
        await tx.$executeRawUnsafe(sql.replaceAll(":runs", String(runs)));
    },
    { timeout: HOUR_MS },
  );
}

/**
 * Fills an empty desk with 30 days of made-up runs, and ten orders for each. Every second run has a
 * paid refund, with three audit entries and a case.
 */
export function fillSampleMonth(desk: Desk, runs: number): Promise<void> {
  return inLane("bulk", async () => {
    await Promise.all([
      write(desk, [...RUNS_AND_REFUNDS, ...CASES, ...SIDE_LISTS], runs),
      write(desk, OTHER_ORDERS, runs),
      writeEvalResult(desk),
    ]);
    await foldTallies(desk.db);
    await desk.db.$executeRaw`VACUUM ANALYZE`;
    await desk.db.$executeRaw`CHECKPOINT`;
  });
}
