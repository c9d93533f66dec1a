import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import type { Actor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";
import { recordOrders } from "@/lib/refunds/record-orders";
import { type Batch, readBatches } from "./batches";
import { READ_AS_UTC } from "./dates";
import type { Orders, Skip } from "./entry";
import { MAX_LISTED_SKIPS } from "./limits";
import type { ImportOptions } from "./options";
import { type Format, openOrderFile, rememberMapping } from "./order-file";

export const importReportSchema = z.object({
  id: z.string(),
  imported: z
    .int()
    .describe("Orders that are now stored as the file has them: created, updated and unchanged."),
  created: z.int(),
  updated: z.int(),
  unchanged: z.int(),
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

async function storeOrders(
  desk: Desk,
  id: string,
  format: Format,
  orders: Orders,
): Promise<ImportReport> {
  const counts = { created: 0, updated: 0, unchanged: 0, skippedCount: 0 };
  const listed: Skip[] = [];
  const warnings = new Set<string>();
  const store = async ({ orders: batch, skipped }: Batch): Promise<void> => {
    const results = await recordOrders(
      desk,
      batch.map(({ order }) => order),
      { from: format.startsWith("json") ? "file" : "sheet" },
    );
    for (const [index, { row, order }] of batch.entries()) {
      const result = results[index];
      if (result?.ok) counts[result.value === "older" ? "unchanged" : result.value] += 1;
      else if (result) skipped.push({ row, order_id: order.id, message: result.message });
    }
    if (batch.some(({ zoneless }) => zoneless)) warnings.add(READ_AS_UTC);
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
      data: { ...counts, updatedAt: desk.clock.now() },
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
    warnings: [...warnings],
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
  const { format, columns, check } = file.value;
  const orders = await check();
  if (!orders.ok) return orders;
  if (columns && options.mapping) await rememberMapping(desk.db, columns.headers, options.mapping);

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
      detail: { format, orders: expected },
    });
  });
  return ok({
    id,
    async finish() {
      const report = await storeOrders(desk, id, format, orders.value);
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
