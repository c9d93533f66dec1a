import type { Customer, Tx } from "@/lib/db/types";
import { ok, type Result, refuse } from "@/lib/domain/result";

/** Holds off an erasure until the transaction ends, so that nothing is added behind one. */
export async function liveCustomer(tx: Tx, id: string): Promise<Result<Customer>> {
  const [found] = await tx.$queryRaw<Customer[]>`
    SELECT * FROM "Customer" WHERE id = ${id} FOR KEY SHARE`;
  if (!found) return refuse("not_found", "customer_not_found", "There is no such customer.");
  return found.erasedAt
    ? refuse("conflict", "customer_erased", "This customer has been erased.")
    : ok(found);
}
