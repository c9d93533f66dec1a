import type { Db, Import } from "@/lib/db/types";
import { MINUTE_MS } from "@/lib/domain/clock";
import { beforeCursor, newestFirst, type Page, type PageQuery, toPage } from "@/lib/domain/page";
import type { Skip } from "@/lib/imports/entry";

/** A batch takes about a second, so an import this quiet has lost its process. */
const SILENCE_MS = 2 * MINUTE_MS;

export interface ImportView extends Import {
  state: "running" | "finished" | "interrupted";
  imported: number;
}

function importView(row: Import, now: Date): ImportView {
  const unfinished =
    now.getTime() - row.updatedAt.getTime() > SILENCE_MS ? "interrupted" : "running";
  return {
    ...row,
    state: row.finishedAt ? "finished" : unfinished,
    imported: row.created + row.updated + row.unchanged,
  };
}

export async function listImports(db: Db, query: PageQuery, now: Date): Promise<Page<ImportView>> {
  return toPage(
    await db.import.findMany({ where: beforeCursor(query), ...newestFirst(query) }),
    query,
    (row) => importView(row, now),
  );
}

export async function getImport(db: Db, id: string, now: Date): Promise<ImportView | null> {
  const row = await db.import.findUnique({ where: { id } });
  return row && importView(row, now);
}

export async function skippedRows(db: Db, importId: string, limit: number): Promise<Skip[]> {
  const rows = await db.skippedRow.findMany({
    where: { importId },
    orderBy: { row: "asc" },
    take: limit,
  });
  return rows.map(({ row, orderId, message }) => ({ row, order_id: orderId, message }));
}
