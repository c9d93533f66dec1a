import type { Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import { toOrder } from "./stored-order";

/** Whoever owns it. Nothing about the answer may reach the person who typed the number. */
export async function findNamedOrder(tx: Tx, written: string): Promise<Order | null> {
  const bare = written.replace(/^#\s*/, "");
  const spellings = [written, bare, `#${bare}`].flatMap((id) => [id, id.toUpperCase()]);
  const rows = await tx.order.findMany({ where: { id: { in: spellings } } });
  const row = rows.find(({ id }) => id === written) ?? (rows.length === 1 ? rows[0] : null);
  return row ? toOrder(row) : null;
}

/** Null when the order has none on record. */
export function hasPostcode({ postcode }: Order, written: string): boolean | null {
  const squeezed = (code: string): string => code.replace(/[^\p{L}\p{N}]/gu, "").toUpperCase();
  return postcode && squeezed(postcode) ? squeezed(postcode) === squeezed(written) : null;
}
