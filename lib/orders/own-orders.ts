import type { Order as OrderRow, Tx } from "@/lib/db/types";
import { isSpellingOf } from "@/lib/domain/mentions";
import type { Order } from "@/lib/domain/order";
import { ok, type Result } from "@/lib/domain/result";
import { noSuchOrder, toOrder } from "./stored-order";

const MAX_ORDERS = 1000;

/** Newest first. An older one is still found by its exact id. */
export async function ordersOfCustomer(tx: Tx, customerId: string): Promise<Order[]> {
  const rows = await tx.$queryRaw<OrderRow[]>`
    SELECT * FROM "Order" WHERE "customerId" = ${customerId}
    ORDER BY "placedAt" DESC NULLS LAST, id DESC LIMIT ${MAX_ORDERS}`;
  return rows.map(toOrder);
}

/**
 * The owner check. People drop the "#" and the letters from an id, so a spelling that fits just one
 * of their own orders will do.
 */
export async function findOwnOrder(
  tx: Tx,
  customerId: string,
  written: string,
): Promise<Result<Order>> {
  const [exact] = await tx.$queryRaw<
    OrderRow[]
  >`SELECT * FROM "Order" WHERE id = ${written} AND "customerId" = ${customerId}`;
  if (exact) return ok(toOrder(exact));
  const [match, ...others] = (await ordersOfCustomer(tx, customerId)).filter(({ id }) =>
    isSpellingOf(id, written),
  );
  return match && others.length === 0 ? ok(match) : noSuchOrder(written);
}
