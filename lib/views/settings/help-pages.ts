import type { Tx } from "@/lib/db/types";
import { beforeCursor, newestFirst, type Page, type PageQuery, toPage } from "@/lib/domain/page";
import { type HelpPageJson, helpPageJson } from "@/lib/support/help/help-page";

export async function listHelpPages(tx: Tx, query: PageQuery): Promise<Page<HelpPageJson>> {
  return toPage(
    await tx.helpPage.findMany({ where: beforeCursor(query), ...newestFirst(query) }),
    query,
    helpPageJson,
  );
}

export async function getHelpPage(tx: Tx, id: string): Promise<HelpPageJson | null> {
  const page = await tx.helpPage.findUnique({ where: { id } });
  return page && helpPageJson(page);
}
