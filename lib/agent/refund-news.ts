import type { Refund, Tx } from "@/lib/db/types";
import { refundSentence } from "@/lib/refunds/tell-customer";

const MAX_REFUNDS = 200;
const MAX_SENTENCES = 3;

export function latestRefunds(tx: Tx, customerId: string): Promise<Refund[]> {
  return tx.refund.findMany({ where: { customerId }, orderBy: { id: "desc" }, take: MAX_REFUNDS });
}

/** Where the customer's latest refunds stand, from their rows. */
export async function statusSentences(tx: Tx, customerId: string): Promise<string[]> {
  return (await latestRefunds(tx, customerId)).slice(0, MAX_SENTENCES).map(refundSentence);
}
