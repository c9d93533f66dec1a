import type { Message, Tx } from "@/lib/db/types";
import { inEnglish } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Saying } from "@/lib/domain/saying";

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
 * Its `text` follows from `says`; a caller that has the settings saves a statement by giving it.
 */
export async function postMessage(tx: Tx, message: NewMessage): Promise<number> {
  const {
    conversationId,
    author,
    createdAt,
    text = message.says ? inEnglish(message.says, await currentSettings(tx)) : "",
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
