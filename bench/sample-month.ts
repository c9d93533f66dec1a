import type { Desk } from "@/lib/desk/desk";
import { foldTallies } from "@/lib/views/reports/tallies/fold-tallies";

// Rows are written directly, with every trigger on. Costs spread over two powers of ten, and waits
// over four.
const STATEMENTS = [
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
  `ANALYZE`,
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

/**
 * Fills an empty desk with 30 days of made-up runs. Every second one has a paid refund and three
 * audit entries.
 */
export async function fillSampleMonth({ db }: Desk, runs: number): Promise<void> {
  await db.$transaction(
    async (tx) => {
      await tx.$executeRaw`SELECT setseed(0.5)`;
      for (const sql of STATEMENTS)
        await tx.$executeRawUnsafe(sql.replaceAll(":runs", String(runs)));
    },
    { timeout: 600_000 },
  );
  await foldTallies(db);
  await db.$executeRaw`VACUUM ANALYZE`;
}
