import { newId } from "@/lib/db/ids";
import type { Customer, Tx } from "@/lib/db/types";

/** `email` is already lower case: see `email` in lib/domain/input/fields.ts. */
export async function ensureCustomer(tx: Tx, email: string, now: Date): Promise<Customer> {
  const known = await tx.customer.findUnique({ where: { email } });
  if (known) return known;
  await tx.customer.createMany({
    data: [{ id: newId("cus"), email, createdAt: now }],
    skipDuplicates: true,
  });
  return tx.customer.findUniqueOrThrow({ where: { email } });
}
