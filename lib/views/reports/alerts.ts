import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { pageQuery } from "@/lib/domain/input/fields";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";

export const alertsQuery = pageQuery.extend({
  view: z.enum(["open", "dismissed"]).default("open"),
});

export interface AlertRow {
  id: string;
  kind: string;
  text: string;
  href: string;
  createdAt: string;
}

export async function listAlerts(
  tx: Tx,
  query: z.infer<typeof alertsQuery>,
): Promise<Page<AlertRow>> {
  const where = {
    dismissedAt: query.view === "open" ? null : { not: null },
    ...beforeCursor(query),
  };
  return toPage(
    await tx.alert.findMany({ where, ...newestFirst(query) }),
    query,
    ({ id, kind, text, href, createdAt }) => ({
      id,
      kind,
      text,
      href,
      createdAt: createdAt.toISOString(),
    }),
  );
}
