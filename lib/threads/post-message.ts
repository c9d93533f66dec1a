import type { Message, Tx } from "@/lib/db/types";

export type NewMessage = Pick<Message, "conversationId" | "author" | "createdAt"> &
  Partial<
    Pick<
      Message,
      | "text"
      | "runId"
      | "staffId"
      | "caseId"
      | "refundId"
      | "orderChangeId"
      | "attachmentId"
      | "offersForm"
      | "refusedOrderId"
    >
  >;

/** Returns the message's `seq`. With a refund or an order change and no text, it is a card. */
export async function postMessage(tx: Tx, message: NewMessage): Promise<number> {
  const {
    conversationId,
    author,
    createdAt,
    text = "",
    runId = null,
    staffId = null,
    caseId = null,
    refundId = null,
    orderChangeId = null,
    attachmentId = null,
    offersForm = false,
    refusedOrderId = null,
  } = message;
  const [{ seq }] = await tx.$queryRaw<[{ seq: number }]>`
    INSERT INTO "Message" ("conversationId", author, text, "runId", "staffId", "refundId",
      "orderChangeId", "attachmentId", "offersForm", "createdAt", "caseId", "refusedOrderId")
    VALUES (${conversationId}, ${author}::"Author", ${text}, ${runId}, ${staffId}, ${refundId}, ${orderChangeId}, ${attachmentId}, ${offersForm}, ${createdAt}, ${caseId}, ${refusedOrderId})
    RETURNING seq`;
  return seq;
}
