import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import type { Actor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";
import type { OrderSource } from "@/lib/refunds/compare-orders";
import { recordOrders } from "@/lib/refunds/record-orders";
import { type Batch, readBatches, refusedRow } from "./batches";
import type { Orders, Skip } from "./entry";
import { Findings } from "./findings";
import { MAX_LISTED_SKIPS } from "./limits";
import type { ImportOptions } from "./options";
import { openOrderFile, rememberColumns, sourceOf } from "./order-file";

export const importReportSchema = z.object({
  id: z.string(),
  imported: z
    .int()
    .describe("Orders that are now stored as the file has them: created, updated and unchanged."),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
  older: z.int().describe("Orders that were left as they are, as the desk has a newer version."),
  doubtful: z
    .int()
    .describe("Orders that the file leaves in doubt, so that staff check their refunds."),
  unread: z
    .array(z.string())
    .describe("The columns or keys that hold something and were not read."),
  skipped: z
    .array(
      z.object({
        row: z.int(),
        order_id: z.string().nullable(),
        message: z.string(),
        option: z.string().optional(),
      }),
    )
    .describe(
      `The first ${MAX_LISTED_SKIPS}. \`option\` names the query parameter that would settle the row.`,
    ),
  skipped_count: z.int(),
  warnings: z.array(z.string()).describe("What was assumed about the stored orders."),
});

export type ImportReport = z.infer<typeof importReportSchema>;

export interface StartedImport {
  id: string;
  finish(): Promise<ImportReport>;
}

async function storeBatches(
  desk: Desk,
  id: string,
  orders: Orders,
  source: OrderSource,
  findings: Findings,
): Promise<ImportReport> {
  const counts = { created: 0, updated: 0, unchanged: 0, older: 0, skippedCount: 0 };
  const listed: Skip[] = [];
  const notices = new Set<string>();
  const store = async ({ orders: batch, skipped }: Batch): Promise<void> => {
    const results = await recordOrders(
      desk,
      batch.map(({ order }) => order),
      { ...source, warn: (text) => notices.add(text) },
    );
    for (const [index, { row, order }] of batch.entries()) {
      const result = results[index];
      if (result?.ok) counts[result.value] += 1;
      else if (result) skipped.push(refusedRow({ row, order }, result));
    }
    findings.add(batch.filter((_entry, index) => results[index]?.ok));
    counts.skippedCount += skipped.length;
    const shown = skipped.slice(0, MAX_LISTED_SKIPS - listed.length);
    listed.push(...shown);
    await desk.db.skippedRow.createMany({
      data: shown.map(({ row, order_id, message }) => ({
        importId: id,
        row,
        orderId: order_id,
        message,
      })),
    });
    await desk.db.import.update({
      where: { id },
      data: {
        ...counts,
        doubtful: findings.doubtful,
        unread: findings.unread(),
        notices: [...notices],
        updatedAt: desk.clock.now(),
      },
    });
  };
  const batches = readBatches(desk.db, orders, { save: true });
  try {
    // The next batch is read while the database stores this one.
    for (let next = await batches.next(); !next.done; )
      [next] = await Promise.all([batches.next(), store(next.value)]);
  } finally {
    await batches.return(undefined);
  }
  const { skippedCount, ...stored } = counts;
  const imported = stored.created + stored.updated + stored.unchanged;
  return {
    id,
    imported,
    ...stored,
    skipped: listed.sort((a, b) => a.row - b.row),
    skipped_count: skippedCount,
    doubtful: findings.doubtful,
    unread: findings.unread(),
    warnings: [...findings.warnings(), ...notices],
  };
}

/**
 * Checks the file to its end, and opens the import's record. No order is stored until `finish`,
 * which commits batch by batch.
 */
export async function startImport(
  desk: Desk,
  actor: Actor,
  path: string,
  options: ImportOptions,
): Promise<Result<StartedImport>> {
  const file = await openOrderFile(desk.db, path, options);
  if (!file.ok) return file;
  const { format, columns, guessedEncoding, check } = file.value;
  const orders = await check();
  if (!orders.ok) return orders;
  if (columns) await rememberColumns(desk.db, columns.headers, options);

  const id = newId("imp");
  const at = desk.clock.now();
  const { expected } = orders.value;
  await desk.db.$transaction(async (tx) => {
    await tx.import.create({
      data: {
        id,
        fileName: options.file_name,
        format,
        author: actor.name,
        expected,
        startedAt: at,
        updatedAt: at,
      },
    });
    await audit(tx, {
      at,
      actor,
      action: "import.started",
      subjectId: id,
      detail: {
        format,
        orders: expected,
        ...(options.change_owners && { change_owners: true }),
        ...(options.accept_older && { accept_older: true }),
      },
    });
  });
  return ok({
    id,
    async finish() {
      const source = { ...sourceOf(file.value, options), actor };
      const findings = new Findings(orders.value.unread, guessedEncoding);
      const report = await storeBatches(desk, id, orders.value, source, findings);
      await desk.db.import.update({ where: { id }, data: { finishedAt: desk.clock.now() } });
      return report;
    },
  });
}

export async function importOrders(
  desk: Desk,
  actor: Actor,
  path: string,
  options: ImportOptions,
): Promise<Result<ImportReport>> {
  const started = await startImport(desk, actor, path, options);
  return started.ok ? ok(await started.value.finish()) : started;
}
