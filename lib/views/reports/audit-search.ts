import type { z } from "zod";
import type { AuditEntry, Tx } from "@/lib/db/types";
import { email, id, text } from "@/lib/domain/input/fields";
import { END_OF_TIME, periodQuery, seqCursor, timesOf } from "@/lib/domain/timeline";

export const auditQuery = periodQuery.safeExtend({
  q: text(254).optional(),
  action: text(100).optional(),
  /** A member of staff's id. */
  actor: id.optional(),
  cursor: seqCursor.optional(),
});

export type AuditQuery = z.infer<typeof auditQuery>;

export type AuditRow = Omit<AuditEntry, "words">;

const MAX_REFUNDS_OF_CUSTOMER = 1000;
/** A word in one entry of this many counts as common. */
const COMMON_ONE_IN = 30;

const COLUMNS = 'seq, at, "actorKind", "actorId", "actorName", action, "subjectId", detail';
const FILTERED = `SELECT * FROM "AuditEntry"
  WHERE at >= $1 AND at < $2 AND (at, seq) < ($3, $4) AND ($5::text IS NULL OR action = $5) AND ($6::text IS NULL OR "actorId" = $6)`;
const NEWEST_FIRST = "ORDER BY at DESC, seq DESC";

// The log holds no addresses, so an address stands for its owner's id and their refunds.
async function idsBehind(tx: Tx, search: string): Promise<string[]> {
  const address = email.safeParse(search).data;
  if (!address) return [];
  const staff = await tx.staff.findUnique({ where: { email: address } });
  const refunds = {
    select: { id: true },
    orderBy: { id: "desc" },
    take: MAX_REFUNDS_OF_CUSTOMER,
  } as const;
  const customer = await tx.customer.findUnique({
    where: { email: address },
    include: { refunds },
  });
  return [staff, customer, ...(customer?.refunds ?? [])].flatMap((row) => row?.id ?? []);
}

/** The newest `limit` entries that match. */
export async function searchAudit(tx: Tx, query: AuditQuery, limit: number): Promise<AuditRow[]> {
  const { gte = new Date(0), lt = END_OF_TIME.at } = timesOf(query);
  const filters = [
    gte,
    lt,
    query.cursor?.at ?? lt,
    query.cursor?.key ?? 0,
    query.action ?? null,
    query.actor ?? null,
  ];
  const newestOf = (source: string, ...values: unknown[]): Promise<AuditRow[]> =>
    tx.$queryRawUnsafe(
      `SELECT ${COLUMNS} FROM ${source} ${NEWEST_FIRST} LIMIT ${limit}`,
      ...filters,
      ...values,
    );
  // OFFSET 0 makes the planner gather the matches by their index. Left alone, it reads the whole
  // log in order for a rare word.
  const gathered = (match: string): string => `(${FILTERED} AND (${match}) OFFSET 0) AS matches`;
  if (!query.q) return newestOf(`(${FILTERED}) AS entries`);

  const ids = await idsBehind(tx, query.q);
  const [match, value] =
    ids.length > 0
      ? ['"actorId" = ANY ($7::text[]) OR "subjectId" = ANY ($7::text[])', ids]
      : ["cardinality(search_words($7)) > 0 AND words @> search_words($7)", query.q];
  // Gathering every match of a common word is slow, and the latest entries alone then fill the
  // page.
  const latest = await newestOf(
    `(${FILTERED} ${NEWEST_FIRST} LIMIT ${limit * COMMON_ONE_IN}) AS latest WHERE ${match}`,
    value,
  );
  return latest.length === limit ? latest : newestOf(gathered(match), value);
}
