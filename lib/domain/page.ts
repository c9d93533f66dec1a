export interface Page<T> {
  data: T[];
  next_cursor: string | null;
}

export interface PageQuery {
  limit: number;
  cursor?: string;
}

/**
 * Prisma arguments for the newest rows before a cursor, and one more to tell whether a page
 * follows.
 */
export function newestFirst({ limit }: PageQuery): { orderBy: { id: "desc" }; take: number } {
  return { orderBy: { id: "desc" }, take: limit + 1 };
}

export function beforeCursor({ cursor }: PageQuery): { id?: { lt: string } } {
  return cursor ? { id: { lt: cursor } } : {};
}

export function toPage<Row extends { id: string }, T>(
  rows: Row[],
  { limit }: PageQuery,
  shape: (row: Row) => T,
): Page<T> {
  const shown = rows.slice(0, limit);
  return {
    data: shown.map(shape),
    next_cursor: rows.length > limit ? (shown.at(-1)?.id ?? null) : null,
  };
}
