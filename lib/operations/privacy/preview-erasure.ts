import { customersAt } from "@/lib/access/customer-address";
import type { Tx } from "@/lib/db/types";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { clip, count } from "@/lib/domain/words";

/** What the desk holds of one customer. */
export interface ErasurePreview {
  id: string;
  name: string | null;
  orders: number;
  refunds: number;
  conversations: number;
}

/** A refusal that leads to what must be settled first. */
export interface Unfinished extends Refusal {
  links: { text: string; href: string }[];
}

const UNPAID: RefundStatus[] = ["pending", "approved", "paying", "unknown"];
const MAX_LINKS = 20;

/** Theirs, and what a linked person has asked on their orders: that still needs the order. */
async function businessOf(tx: Tx, customerId: { in: string[] }): Promise<{ OR: object[] }> {
  const shared = await tx.orderLink.findMany({ where: { order: { customerId } } });
  const linked = shared.map((link) => ({ orderId: link.orderId, customerId: link.customerId }));
  return { OR: [{ customerId }, ...linked] };
}

async function linksToOpen(tx: Tx, customerId: { in: string[] }): Promise<Unfinished["links"]> {
  const some = { take: MAX_LINKS, orderBy: { id: "asc" } } as const;
  const theirs = await businessOf(tx, customerId);
  const cases = await tx.case.findMany({ where: { ...theirs, closedAt: null }, ...some });
  const refunds = await tx.refund.findMany({
    where: { ...theirs, status: { in: UNPAID } },
    distinct: "orderId",
    ...some,
  });
  const runs = await tx.run.findMany({ where: { customerId, endedAt: null }, ...some });
  return [
    ...cases.map(({ id, orderId, summary }) => ({
      text: `Open case${orderId ? ` on order ${orderId}` : ""}: ${clip(summary, 80)}`,
      href: `/inbox?case=${id}`,
    })),
    ...refunds.map(({ orderId }) => ({
      text: `Unfinished refund on order ${orderId}`,
      href: `/orders/${encodeURIComponent(orderId)}`,
    })),
    ...runs.map(({ id }) => ({ text: "Unanswered message", href: `/runs/${id}` })),
  ];
}

async function unfinishedBusiness(
  tx: Tx,
  { customerId }: { customerId: { in: string[] } },
): Promise<Unfinished | null> {
  const theirs = await businessOf(tx, customerId);
  const open = {
    "unfinished refund": await tx.refund.count({
      where: { ...theirs, status: { in: UNPAID } },
    }),
    "open case": await tx.case.count({ where: { ...theirs, closedAt: null } }),
    "unanswered message": await tx.run.count({ where: { customerId, endedAt: null } }),
  };
  const found = Object.entries(open).flatMap(([what, number]) =>
    number > 0 ? [count(number, what)] : [],
  );
  if (found.length === 0) return null;
  const refusal = refuse(
    "conflict",
    "unfinished_business",
    `This customer has ${found.join(" and ")}. Settle that first: afterwards nobody could reach them.`,
  );
  return { ...refusal, links: await linksToOpen(tx, customerId) };
}

/** What `eraseCustomer` would act on, or why it would refuse. */
export async function previewErasure(
  tx: Tx,
  admin: StaffActor,
  address: string,
): Promise<Result<ErasurePreview>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  const records = (await customersAt(tx, address)).filter(({ erasedAt }) => !erasedAt);
  const [customer] = records;
  if (!customer)
    return refuse("not_found", "customer_not_found", `No customer has the address ${address}.`);
  const where = { customerId: { in: records.map(({ id }) => id) } };
  return (
    (await unfinishedBusiness(tx, where)) ??
    ok({
      id: customer.id,
      name: customer.name,
      orders: await tx.order.count({ where }),
      refunds: await tx.refund.count({ where }),
      conversations: await tx.conversation.count({ where }),
    })
  );
}
