import { customersAt } from "@/lib/access/customer-address";
import type { Tx } from "@/lib/db/types";

const MAX_ADDRESSES = 20;
/** Of each source's matches, only the latest are followed, so that a common word stays quick. */
export const MAX_MATCHES = 200;

interface Source {
  table: string;
  /** A condition on `hit` that an index answers. `$1` is the search. */
  match: string;
  /** An indexed column that rises with time. */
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
    age: `"placedAt"`,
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
  const matches = `SELECT * FROM "${table}" WHERE ${match}`;
  const follow = (rows: string): Promise<{ ids: string[] }[]> =>
    tx.$queryRawUnsafe(`${rows} LIMIT ${MAX_MATCHES}`, q);
  const ids = `ARRAY(${cases}) AS ids`;
  // MATERIALIZED makes the planner use the index. Left alone, it may read a whole table in the hope
  // of filling the limit early.
  const some = await follow(`WITH hit AS MATERIALIZED (${matches}) SELECT ${ids} FROM hit`);
  const found =
    some.length < MAX_MATCHES
      ? some
      : await follow(`SELECT ${ids} FROM (${matches}) AS hit
          WHERE EXISTS (${cases} OFFSET 0) ORDER BY ${age} DESC`);
  return found.flatMap((row) => row.ids);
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

/** A condition on cases, open or closed. */
export async function matching(tx: Tx, q: string): Promise<object> {
  const lower = q.toLowerCase();
  const orderIds = [q, `#${q}`, q.replace(/^#/, ""), q.toUpperCase()];
  const [customerIds, tasks, ...caseIds] = await Promise.all([
    customersByAddress(tx, lower),
    tx.task.findMany({ where: { refundId: lower }, select: { caseId: true } }),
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
