import type { Message, Tx } from "@/lib/db/types";
import { ENGLISH, type Saying, speak } from "@/lib/domain/saying";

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
      | "byMail"
    >
  > & {
    says?: Saying[];
    /** Whether the dispatcher mails it. By default, if the conversation is on mail. */
    mail?: boolean;
  };

/**
 * Returns the message's `seq`. With a refund or an order change and no text, it is a card.
 * Sayings that name a time need their `text` given, as it depends on the shop's zone.
 */
export async function postMessage(tx: Tx, message: NewMessage): Promise<number> {
  const {
    conversationId,
    author,
    createdAt,
    text = message.says ? speak(message.says, ENGLISH) : "",
    runId = null,
    staffId = null,
    caseId = null,
    refundId = null,
    orderChangeId = null,
    attachmentId = null,
    offersForm = false,
    refusedOrderId = null,
    byMail = false,
    mail = author === "customer" ? false : null,
  } = message;
  const says = message.says ? JSON.stringify(message.says) : null;
  const [{ seq }] = await tx.$queryRaw<[{ seq: number }]>`
    INSERT INTO "Message" ("conversationId", author, text, "runId", "staffId", "refundId",
      "orderChangeId", "attachmentId", "offersForm", "createdAt", "caseId", "refusedOrderId", says,
      "byMail", "awaitsMail")
    VALUES (${conversationId}, ${author}::"Author", ${text}, ${runId}, ${staffId}, ${refundId},
      ${orderChangeId}, ${attachmentId}, ${offersForm}, ${createdAt}, ${caseId}, ${refusedOrderId},
      ${says}::jsonb, ${byMail}, coalesce(${mail}::boolean, is_on_mail(${conversationId}, ${runId})))
    RETURNING seq`;
  return seq;
}
