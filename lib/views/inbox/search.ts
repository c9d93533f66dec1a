import { customersAt } from "@/lib/access/customer-address";
import type { Tx } from "@/lib/db/types";
import { onParcel } from "../money/returns";

const MAX_ADDRESSES = 20;
/** Of each source's matches, only the latest are followed, so that a common word stays quick. */
export const MAX_MATCHES = 200;
const LATEST_ROWS = 1000;

interface Source {
  table: string;
  /** A condition on `hit` that an index answers. `$1` is the search. */
  match: string;
  /** An indexed column that rises with time, as far as any does. */
  age: string;
  /** Selects the ids of the cases that `hit` leads to. */
  cases: string;
}

// Every row holds all of no words, so a search for "%" needs the first test.
const hasWords = (column: string): string =>
  `cardinality(search_words($1)) > 0 AND search_words(${column}) @> search_words($1)`;

const SOURCES: Source[] = [
  {
    table: "Customer",
    match: `name IS NOT NULL AND ${hasWords("name")}`,
    age: "id",
    cases: `SELECT id FROM "Case" WHERE "customerId" = hit.id`,
  },
  {
    table: "Order",
    match: `postcode IS NOT NULL AND plain_postcode(postcode) = nullif(plain_postcode($1), '')`,
    age: "id",
    cases: `SELECT id FROM "Case" WHERE "orderId" = hit.id
      UNION ALL SELECT id FROM "Case" WHERE "customerId" = hit."customerId"
        AND coalesce("orderId", '') = ''`,
  },
  {
    table: "Message",
    match: `author <> 'desk' AND text NOT IN ('', '[removed]') AND ${hasWords("text")}`,
    age: "seq",
    cases: `SELECT hit."caseId" AS id WHERE hit."caseId" IS NOT NULL
      UNION ALL SELECT id FROM "Case"
        WHERE "conversationId" = hit."conversationId" AND hit."caseId" IS NULL
      UNION ALL SELECT "caseId" FROM "Task"
        WHERE "conversationId" = hit."conversationId" AND hit."caseId" IS NULL`,
  },
  {
    table: "Task",
    match: `"customerWords" IS NOT NULL AND ${hasWords('"customerWords"')}`,
    age: "id",
    cases: `SELECT hit."caseId" AS id`,
  },
  {
    table: "StaffNote",
    match: hasWords("text"),
    age: "id",
    cases: `SELECT id FROM "Case"
      WHERE "customerId" = hit."customerId" AND id = coalesce(hit."caseId", id)`,
  },
];

async function casesFrom(
  tx: Tx,
  { table, match, age, cases }: Source,
  q: string,
): Promise<string[]> {
  const follow = (rest: string, start = ""): Promise<{ ids: string[] }[]> =>
    tx.$queryRawUnsafe(
      `${start} SELECT ARRAY(${cases}) AS ids FROM ${rest} LIMIT ${MAX_MATCHES}`,
      q,
    );
  // MATERIALIZED makes the planner use the index. Left alone, it may read a whole table in the hope
  // of filling the limit early.
  const gather = `WITH hit AS MATERIALIZED (SELECT * FROM "${table}" WHERE ${match})`;
  const newest = `ORDER BY ${age} DESC`;
  const withCases = `EXISTS (${cases} OFFSET 0) ${newest}`;
  const [{ found = 0 } = {}] = await tx.$queryRawUnsafe<{ found: number }[]>(
    `${gather} SELECT count(*)::int AS found FROM (TABLE hit LIMIT ${LATEST_ROWS}) AS first`,
    q,
  );
  if (found === 0) return [];
  // A word that is everywhere fills the limit from the latest rows, without gathering it all.
  const latest = `SELECT * FROM "${table}" ${newest} LIMIT ${LATEST_ROWS}`;
  let hits =
    found === LATEST_ROWS ? await follow(`(${latest}) AS hit WHERE ${match} AND ${withCases}`) : [];
  if (hits.length < MAX_MATCHES)
    hits = await follow(`(TABLE hit ${newest} OFFSET 0) AS hit WHERE ${withCases}`, gather);
  return hits.flatMap((hit) => hit.ids);
}

async function customersByAddress(tx: Tx, start: string): Promise<string[]> {
  // The addresses that follow in the index: a LIKE would scan every customer.
  const following = await tx.customer.findMany({
    where: { email: { gte: start } },
    orderBy: { email: "asc" },
    take: MAX_ADDRESSES,
  });
  return [
    ...following.filter(({ email }) => email.startsWith(start)),
    ...(start.includes("@") ? await customersAt(tx, start) : []),
  ].map((customer) => customer.id);
}

/** By a refund's id, or by what is written on a parcel. */
async function tasksByNumber(tx: Tx, q: string): Promise<{ caseId: string }[]> {
  const returns = await tx.return.findMany({
    where: onParcel(q),
    select: { refunds: { select: { id: true } } },
    take: MAX_MATCHES,
  });
  const ids = returns.flatMap(({ refunds }) => refunds.map(({ id }) => id));
  const where = { refundId: { in: [q.toLowerCase(), ...ids] } };
  return tx.task.findMany({ where, select: { caseId: true } });
}

/** A condition on cases, open or closed. */
export async function matching(tx: Tx, q: string): Promise<object> {
  const lower = q.toLowerCase();
  const orderIds = [q, `#${q}`, q.replace(/^#/, ""), q.toUpperCase()];
  const [customerIds, tasks, ...caseIds] = await Promise.all([
    customersByAddress(tx, lower),
    tasksByNumber(tx, q),
    ...SOURCES.map((source) => casesFrom(tx, source, q)),
  ]);
  return {
    OR: [
      { orderId: { in: orderIds } },
      { customerId: { in: customerIds } },
      { id: { in: [...new Set([...tasks.map((task) => task.caseId), ...caseIds.flat()])] } },
    ],
  };
}
