import type { Order as OrderRow, Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import { toOrder } from "@/lib/orders/stored-order";
import { type Page, type PageQuery, toPage } from "./page";

const CUSTOMERS_SHOWN = 5;

// These spell the expressions of the indexes Order_newest, Order_by_number and Customer_by_email.
const placed = (table: string): string => `COALESCE(${table}."placedAt", '-infinity')`;
const number = (id: string): string => `(lower(ltrim(${id}, '#')) COLLATE "C")`;
const address = (email: string): string => `(lower(${email}) COLLATE "C")`;

// A range, because only a range uses an index when the prefix is a parameter.
const startsWith = (key: string, prefix: string): string => `${key} >= ${prefix} AND ${key} < ${prefix} || chr(1114111)`;

/** `where` and `orderBy` are our own text. A caller's text goes only in `values`, from $2 on; $1 is the cursor. */
async function orderPage(tx: Tx, query: PageQuery, sql: { where: string; orderBy: string }, ...values: string[]): Promise<Page<Order>> {
  const rows = await tx.$queryRawUnsafe<OrderRow[]>(
    `SELECT o.* FROM "Order" o WHERE ${sql.where} ORDER BY ${sql.orderBy} LIMIT ${query.limit + 1}`,
    query.cursor ?? "",
    ...values,
  );
  return toPage(rows, query, toOrder);
}

function newest(query: PageQuery, filter = "true"): { where: string; orderBy: string } {
  const older = query.cursor ? `(${placed("o")}, o.id) < ((SELECT ${placed("c")} FROM "Order" c WHERE c.id = $1), $1)` : "$1::text = ''";
  return { where: `${older} AND ${filter}`, orderBy: `${placed("o")} DESC, o.id DESC` };
}

export function newestOrders(tx: Tx, query: PageQuery): Promise<Page<Order>> {
  return orderPage(tx, query, newest(query));
}

/** Newest first. `words` may be part of an order's id or of an item's name. */
export function ordersOfCustomer(tx: Tx, customerId: string, query: PageQuery, words = ""): Promise<Page<Order>> {
  const has = (text: string): string => `strpos(lower(${text}), lower(ltrim($3, '#'))) > 0`;
  const matches = `(${has("o.id")} OR EXISTS (SELECT FROM jsonb_array_elements(o.lines) line WHERE ${has("line->>'name'")}))`;
  return orderPage(tx, query, newest(query, `o."customerId" = $2 AND ${matches}`), customerId, words);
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

export function customersStartingWith(tx: Tx, prefix: string): Promise<Person[]> {
  return tx.$queryRawUnsafe<Person[]>(
    `SELECT id, email, name FROM "Customer" WHERE ${startsWith(address("email"), address("$1"))} ORDER BY ${address("email")} LIMIT ${CUSTOMERS_SHOWN}`,
    prefix,
  );
}
