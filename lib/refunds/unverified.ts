import type { Tx } from "@/lib/db/types";
import type { Fact } from "@/lib/domain/policy";

export const UNVERIFIED: Fact = {
  text: "Unverified: nothing proves that the customer asked for this",
  bearing: "silent",
};

/** Any unproven words in a conversation count, as a later "yes" may be what opened the refund. */
export async function isUnverified(
  tx: Tx,
  { unverified, conversationId }: { unverified?: boolean; conversationId?: string | null },
): Promise<boolean> {
  if (unverified || !conversationId) return Boolean(unverified);
  const marked = await tx.$queryRaw<unknown[]>`
    SELECT id FROM "Conversation" WHERE id = ${conversationId} AND unverified`;
  return marked.length > 0;
}
