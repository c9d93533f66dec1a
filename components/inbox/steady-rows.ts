import type { QueueRow } from "@/lib/views/inbox/queue";

export interface SteadyRow extends QueueRow {
  /** The id that it was first shown under. */
  key: string;
  /** It no longer belongs in the view, and only keeps its place. */
  gone: boolean;
}

export interface Fetched {
  rows: QueueRow[];
  /** False when more pages follow. */
  complete: boolean;
  newestFirst: boolean;
}

function liesBeyond(row: QueueRow, { rows, complete, newestFirst }: Fetched): boolean {
  const last = rows.at(-1);
  if (complete || !last) return false;
  // Any date sorts before "none".
  const place = ({ repayBy, at, id }: QueueRow): string =>
    `${newestFirst ? "" : (repayBy ?? "none")}${at}${id}`;
  return place(row) > place(last) !== newestFirst;
}

/**
 * Brings the rows on screen up to date without moving one: those that left stay as markers, and new
 * ones go at the end.
 */
export function keepPlaces(shown: SteadyRow[], fetched: Fetched): SteadyRow[] {
  const unplaced = new Map(fetched.rows.map((row) => [row.id, row]));
  const kept = shown.map((old): SteadyRow => {
    const fresh = unplaced.get(old.id);
    if (!fresh) return liesBeyond(old, fetched) ? old : { ...old, gone: true };
    unplaced.delete(fresh.id);
    return { ...fresh, key: old.key, gone: false };
  });
  return [...kept, ...[...unplaced.values()].map((row) => ({ ...row, key: row.id, gone: false }))];
}

/** The next case that this person can decide, going round to the top. */
export function nextToDecide(rows: SteadyRow[], key: string | null): SteadyRow | undefined {
  const at = rows.findIndex((row) => row.key === key);
  return [...rows.slice(at + 1), ...rows.slice(0, Math.max(at, 0))].find(
    (row) => row.forMe && !row.gone,
  );
}
