import type { SavedScenario, Tx } from "@/lib/db/types";
import { beforeCursor, newestFirst, type Page, type PageQuery, toPage } from "@/lib/domain/page";
import type { Trial } from "@/lib/evals/result";
import type { Summary } from "@/lib/evals/summary";

export interface ListedResult {
  id: string;
  summary: Summary;
}

export interface WholeResult extends ListedResult {
  trials: Trial[];
}

export async function listResults(tx: Tx, query: PageQuery): Promise<Page<ListedResult>> {
  const rows = await tx.storedEval.findMany({
    where: beforeCursor(query),
    select: { id: true, summary: true },
    ...newestFirst(query),
  });
  return toPage(rows, query, ({ id, summary }) => ({ id, summary: summary as unknown as Summary }));
}

export async function findResult(tx: Tx, id: string): Promise<WholeResult | null> {
  const row = await tx.storedEval.findUnique({ where: { id } });
  return row && { id, summary: row.summary as unknown as Summary, trials: row.trials as Trial[] };
}

/** All of them: `saveScenario` bounds their number. */
export function listScenarios(tx: Tx): Promise<Omit<SavedScenario, "text">[]> {
  return tx.savedScenario.findMany({ omit: { text: true }, orderBy: { id: "desc" } });
}

/** One scenario or all, as a file that the command reads. Null if there is none. */
export async function scenarioFile(tx: Tx, id?: string): Promise<string | null> {
  const rows = await tx.savedScenario.findMany({ where: { id }, orderBy: { id: "asc" } });
  return rows.length > 0 ? `[\n${rows.map(({ text }) => text).join(",\n")}\n]\n` : null;
}
