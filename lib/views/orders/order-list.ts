import { standardSpellings } from "@/lib/access/customer-address";
import type { Order as OrderRow, Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import { type Page, type PageQuery, toPage } from "@/lib/domain/page";
import { toOrder } from "@/lib/orders/stored-order";

// These spell the expressions of the indexes Order_newest, Order_by_number and Customer_by_email.
const placed = (table: string): string => `COALESCE(${table}."placedAt", '-infinity')`;
const number = (id: string): string => `(lower(ltrim(${id}, '#')) COLLATE "C")`;
const address = (email: string): string => `(lower(${email}) COLLATE "C")`;

// A range, because only a range uses an index when the prefix is a parameter.
const startsWith = (key: string, prefix: string): string =>
  `${key} >= ${prefix} AND ${key} < ${prefix} || chr(1114111)`;

/** Our own text. A caller's text goes only in parameters: $1 is the cursor, and the rest follow. */
interface Clauses {
  from?: string;
  where: string;
  orderBy: string;
}

async function orderPage(
  tx: Tx,
  query: PageQuery,
  { from = '"Order"', where, orderBy }: Clauses,
  ...values: string[]
): Promise<Page<Order>> {
  const sql = `SELECT o.* FROM ${from} o WHERE ${where} ORDER BY ${orderBy} LIMIT ${query.limit + 1}`;
  return toPage(
    await tx.$queryRawUnsafe<OrderRow[]>(sql, query.cursor ?? "", ...values),
    query,
    toOrder,
  );
}

function newest(query: PageQuery, filter = "true"): Clauses {
  const older = query.cursor
    ? `(${placed("o")}, o.id) < ((SELECT ${placed("c")} FROM "Order" c WHERE c.id = $1), $1)`
    : "$1::text = ''";
  return { where: `${older} AND ${filter}`, orderBy: `${placed("o")} DESC, o.id DESC` };
}

export function newestOrders(tx: Tx, query: PageQuery): Promise<Page<Order>> {
  return orderPage(tx, query, newest(query));
}

/** Newest first, with those linked to them. `words` may be part of an order's id or of an item's name. */
export function ordersOfCustomer(
  tx: Tx,
  customerId: string,
  query: PageQuery,
  words = "",
): Promise<Page<Order>> {
  const has = (text: string): string => `strpos(lower(${text}), lower(ltrim($3, '#'))) > 0`;
  const matches = `(${has("o.id")} OR EXISTS (SELECT FROM jsonb_array_elements(o.lines) line WHERE ${has("line->>'name'")}))`;
  // Without OFFSET 0, PostgreSQL looks for a big customer's orders by walking everyone's, newest
  // first.
  const from = `(SELECT * FROM "Order" WHERE "customerId" = $2
    OR id = ANY(ARRAY(SELECT "orderId" FROM "OrderLink" WHERE "customerId" = $2)) OFFSET 0)`;
  return orderPage(tx, query, { from, ...newest(query, matches) }, customerId, words);
}

/** Letter case and a leading # do not matter. */
export function ordersStartingWith(tx: Tx, prefix: string, query: PageQuery): Promise<Page<Order>> {
  const where = `${startsWith(number("o.id"), number("$2"))} AND (${number("o.id")}, o.id) > (${number("$1")}, $1)`;
  return orderPage(tx, query, { where, orderBy: `${number("o.id")}, o.id` }, prefix);
}

export interface Person {
  id: string;
  email: string;
  name: string | null;
}

/** Those whose address starts with `prefix`. A cursor is the last id of the page before. */
export async function customerPage(
  tx: Tx,
  prefix: string,
  query: PageQuery,
): Promise<Page<Person>> {
  const last = `COALESCE((SELECT ${address("email")} FROM "Customer" WHERE id = $2), '')`;
  const respelt = standardSpellings(prefix.toLowerCase());
  const orRespelt = respelt.length > 0 ? "OR email IN ($3, $4)" : "";
  const sql = `SELECT id, email, name FROM "Customer"
    WHERE (${startsWith(address("email"), address("$1"))} ${orRespelt})
      AND ${address("email")} > ${last}
      AND "erasedAt" IS NULL
    ORDER BY ${address("email")} LIMIT ${query.limit + 1}`;
  const rows = await tx.$queryRawUnsafe<Person[]>(sql, prefix, query.cursor ?? "", ...respelt);
  return toPage(rows, query, (person) => person);
}
