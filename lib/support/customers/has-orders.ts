import type { Tx } from "@/lib/db/types";

/** Whether an order is theirs, or linked to them. Anyone else is only an address that was typed. */
export async function hasOrders(tx: Tx, id: string): Promise<boolean> {
  const either = [{ orders: { some: {} } }, { orderLinks: { some: {} } }];
  return (await tx.customer.count({ where: { id, OR: either } })) > 0;
}
