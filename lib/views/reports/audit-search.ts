import type { z } from "zod";
import { spellingsOf as addressSpellings } from "@/lib/access/customer-address";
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
const MAX_NAMESAKES = 50;
/** A word in one entry of this many counts as common. */
const COMMON_ONE_IN = 30;

const COLUMNS = 'seq, at, "actorKind", "actorId", "actorName", action, "subjectId", detail';
const FILTERED = `SELECT * FROM "AuditEntry"
  WHERE at >= $1 AND at < $2 AND (at, seq) < ($3, $4) AND ($5::text IS NULL OR action = $5) AND ($6::text IS NULL OR "actorId" = $6)`;
const NEWEST_FIRST = "ORDER BY at DESC, seq DESC";

// The log holds no customer's address, so an address stands for its owner's id and their refunds.
async function idsBehind(tx: Tx, search: string): Promise<string[]> {
  const address = email.safeParse(search).data;
  if (!address) return [];
  const staff = await tx.staff.findUnique({ where: { email: address } });
  const refunds = {
    select: { id: true },
    orderBy: { id: "desc" },
    take: MAX_REFUNDS_OF_CUSTOMER,
  } as const;
  const customers = await tx.customer.findMany({
    where: { email: { in: addressSpellings(address) } },
    include: { refunds },
  });
  return [staff, ...customers, ...customers.flatMap((customer) => customer.refunds)].flatMap(
    (row) => row?.id ?? [],
  );
}

/**
 * The search as typed, and once more for each member of staff whom it names, now or by an earlier
 * name, with their id in that name's place: an entry holds only the id of its subject.
 */
async function spellingsOf(tx: Tx, search: string): Promise<string[]> {
  const named = await tx.$queryRaw<{ spelling: string }[]>`
    SELECT concat_ws(' ', s.id, array_to_string(rest, ' ')) AS spelling
    FROM "Staff" s,
      LATERAL (SELECT string_agg(detail->>'name_before', ' ') AS earlier FROM "AuditEntry"
        WHERE "subjectId" = s.id AND action = 'staff.changed') AS changes,
      LATERAL (SELECT ARRAY(SELECT unnest(search_words(${search}))
        EXCEPT SELECT unnest(search_words(concat_ws(' ', s.name, earlier)))) AS rest) AS others
    WHERE cardinality(rest) < cardinality(search_words(${search}))
    ORDER BY cardinality(rest), s.id LIMIT ${MAX_NAMESAKES}`;
  return [search, ...named.map(({ spelling }) => spelling)];
}

/** A condition on an entry, with its values, which are numbered after the six filters. */
async function matchFor(tx: Tx, search: string): Promise<[match: string, values: unknown[]]> {
  const ids = await idsBehind(tx, search);
  if (ids.length > 0)
    return ['"actorId" = ANY ($7::text[]) OR "subjectId" = ANY ($7::text[])', [ids]];
  const spellings = await spellingsOf(tx, search);
  const anyOf = spellings.map((_spelling, at) => `words @> search_words($${at + 7})`).join(" OR ");
  return [`cardinality(search_words($7)) > 0 AND (${anyOf})`, spellings];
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

  const [match, values] = await matchFor(tx, query.q);
  // Gathering every match of a common word is slow, and the latest entries alone then fill the
  // page.
  const latest = await newestOf(
    `(${FILTERED} ${NEWEST_FIRST} LIMIT ${limit * COMMON_ONE_IN}) AS latest WHERE ${match}`,
    ...values,
  );
  return latest.length === limit ? latest : newestOf(gathered(match), ...values);
}
