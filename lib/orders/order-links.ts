import { audit } from "@/lib/db/audit";
import type { Prisma, Tx } from "@/lib/db/types";
import type { Actor } from "@/lib/domain/actor";

/** Returns how many there were. */
export async function dropOrderLinks(
  tx: Tx,
  where: Prisma.OrderLinkWhereInput,
  actor: Actor,
  at: Date,
): Promise<number> {
  const links = await tx.orderLink.findMany({ where });
  for (const { orderId, customerId } of links) {
    await tx.orderLink.deleteMany({ where: { orderId, customerId } });
    const detail = { customer_id: customerId };
    await audit(tx, { at, actor, action: "order.unlinked", subjectId: orderId, detail });
  }
  return links.length;
}
