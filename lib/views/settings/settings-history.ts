import type { HelpPageVersion, Tx } from "@/lib/db/types";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { type Difference, settingsDifferences } from "@/lib/desk/settings/diff";
import { resolveSettings } from "@/lib/desk/settings/read";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";

const PAGE_SIZE = 20;

export interface SettingsChange {
  version: number;
  author: string;
  createdAt: Date;
  differences: Difference[];
}

/** Newest first. A cursor is the last version of the page before. */
export async function settingsHistory(tx: Tx, cursor?: string): Promise<Page<SettingsChange>> {
  const where = cursor && /^\d{1,9}$/.test(cursor) ? { version: { lt: Number(cursor) } } : {};
  const rows = await tx.settingsVersion.findMany({
    where,
    orderBy: { version: "desc" },
    take: PAGE_SIZE + 1,
  });
  const versions = rows.map((row, index) => ({
    id: String(row.version),
    row,
    before: rows[index + 1],
  }));
  return toPage(versions, { limit: PAGE_SIZE }, ({ row, before }) => ({
    version: row.version,
    author: row.author,
    createdAt: row.createdAt,
    differences: settingsDifferences(
      before ? resolveSettings(before) : DEFAULT_SETTINGS,
      resolveSettings(row),
    ),
  }));
}

export type HelpChange = HelpPageVersion & {
  before: Pick<HelpPageVersion, "title" | "body"> | null;
};

/** Of one page, or of all, deleted ones included. */
export async function helpHistory(
  tx: Tx,
  { pageId, cursor }: { pageId?: string; cursor?: string },
): Promise<Page<HelpChange>> {
  const query = { limit: PAGE_SIZE, cursor };
  const rows = await tx.helpPageVersion.findMany({
    where: { pageId, ...beforeCursor(query) },
    ...newestFirst(query),
  });
  const earlier = await tx.helpPageVersion.findMany({
    where: { OR: rows.map((row) => ({ pageId: row.pageId, version: row.version - 1 })) },
  });
  return toPage(rows, query, (row) => ({
    ...row,
    before:
      earlier.find((found) => found.pageId === row.pageId && found.version === row.version - 1) ??
      null,
  }));
}
