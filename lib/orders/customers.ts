import {
  addressKey,
  customersAt,
  sameAddress,
  spellingsOf,
  standardSpellings,
} from "@/lib/access/customer-address";
import { newId } from "@/lib/db/ids";
import type { Customer, Db, Tx } from "@/lib/db/types";
import type { IncomingOrder } from "./order-input";

/** The unique index cannot see that two spellings are one address, so their writers take turns. */
async function lockSpellings(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk address spellings'))`;
}

/** As given, unless a look-up by another spelling would then miss it. */
function spellingToStore(address: string): string {
  return standardSpellings(address).includes(address) ? address : addressKey(address);
}

/** `address` is already lower case: see `email` in lib/domain/input/fields.ts. */
export async function ensureCustomer(db: Db, address: string, now: Date): Promise<Customer> {
  const [known] = await customersAt(db, address);
  if (known) return known;
  return db.$transaction(async (tx) => {
    if (spellingsOf(address).length > 1) await lockSpellings(tx);
    const email = (await customersAt(tx, address))[0]?.email ?? spellingToStore(address);
    await tx.customer.createMany({
      data: [{ id: newId("cus"), email, createdAt: now }],
      skipDuplicates: true,
    });
    return tx.customer.findUniqueOrThrow({ where: { email } });
  });
}

/**
 * Spells each order's address as its customer's record does, or is about to. A stored order
 * stays with its owner.
 */
export async function withAddressesOnRecord<Given extends IncomingOrder>(
  tx: Tx,
  orders: Given[],
): Promise<Given[]> {
  const doubtful = orders.filter(({ customer }) => spellingsOf(customer.email).length > 1);
  if (doubtful.length === 0) return orders;
  await lockSpellings(tx);
  const known = await tx.customer.findMany({
    where: { email: { in: doubtful.flatMap(({ customer }) => spellingsOf(customer.email)) } },
    select: { email: true },
  });
  const stored = await tx.order.findMany({
    where: { id: { in: doubtful.map(({ id }) => id) } },
    select: { id: true, customer: { select: { email: true } } },
  });
  const onRecord = new Set(known.map(({ email }) => email));
  const owners = new Map(stored.map(({ id, customer }) => [id, customer.email]));
  const chosen = new Map<string, string>();
  for (const { id, customer } of doubtful) {
    const owner = owners.get(id);
    const address =
      owner && sameAddress(owner, customer.email)
        ? owner
        : (spellingsOf(customer.email).find((spelling) => onRecord.has(spelling)) ??
          spellingToStore(customer.email));
    onRecord.add(address);
    chosen.set(id, address);
  }
  return orders.map((order) => ({
    ...order,
    customer: { ...order.customer, email: chosen.get(order.id) ?? order.customer.email },
  }));
}
