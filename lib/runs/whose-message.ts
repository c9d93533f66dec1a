import type { Run, Tx } from "@/lib/db/types";
import { namesOrder } from "@/lib/domain/mentions";
import { ordersOfCustomer } from "@/lib/orders/own-orders";

/** A case whose next words are for a person. */
export interface Listening {
  id: string;
  orderId: string | null;
  open: boolean;
  handedOver: boolean;
}

/** Open ones first. A case may have been carried on in several conversations. */
export function casesListening(tx: Tx, conversationId: string): Promise<Listening[]> {
  return tx.$queryRaw<Listening[]>`
    SELECT id, "orderId", "closedAt" IS NULL AS open, EXISTS (SELECT FROM "Task"
      WHERE "caseId" = c.id AND kind = 'handoff' AND "closedAt" IS NULL) AS "handedOver"
    FROM "Case" c WHERE "withStaff" AND id IN (
      SELECT id FROM "Case" WHERE "conversationId" = ${conversationId}
      UNION SELECT "caseId" FROM "Task" WHERE "conversationId" = ${conversationId})
    ORDER BY open DESC, id DESC`;
}

/**
 * The case that a run's message is for, if the customer asked for a person or staff asked them
 * something. While no hand-over is open, a message that names only other orders is no answer.
 */
export async function caseAnswered(tx: Tx, run: Run): Promise<Listening | undefined> {
  const cases = await casesListening(tx, run.conversationId);
  const handedOver = cases.find((found) => found.handedOver);
  if (handedOver || cases.length === 0) return handedOver;
  const { text } = await tx.message.findUniqueOrThrow({ where: { seq: run.messageSeq } });
  const names = namesOrder(text);
  const named = cases.find(({ orderId }) => orderId && names(orderId));
  if (named) return named;
  const orders = await ordersOfCustomer(tx, run.customerId);
  return orders.some(({ id }) => plainlyNames(text, id)) ? undefined : cases[0];
}

/** "2 of them broke" does not name order 2. */
function plainlyNames(text: string, orderId: string): boolean {
  if (!/^#?\d{1,3}$/.test(orderId)) return namesOrder(text)(orderId);
  return new RegExp(`(?:#|\\b(?:order|booking) )${orderId.replace("#", "")}\\b`, "i").test(text);
}
