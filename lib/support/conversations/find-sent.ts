import type { Tx } from "@/lib/db/types";
import type { Result } from "@/lib/domain/result";

/**
 * The conversation that one of these messages or photos began, if any arrived although its answer
 * was lost.
 */
export async function conversationBegunBy(
  tx: Tx,
  customerId: string,
  requestIds: string[],
): Promise<{ requestId: string; conversationId: string } | null> {
  const keys = await tx.requestKey.findMany({
    where: {
      scope: { in: [`message:${customerId}`, `photo:${customerId}`] },
      requestId: { in: requestIds },
    },
    orderBy: { createdAt: "asc" },
  });
  for (const { requestId, answer } of keys) {
    const given: Result<{ conversationId: string }> | null = JSON.parse(answer ?? "null");
    if (given?.ok) return { requestId, conversationId: given.value.conversationId };
  }
  return null;
}
