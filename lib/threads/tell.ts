import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish, readerOf } from "@/lib/desk/languages";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Saying, saying, speak } from "@/lib/domain/saying";
import { postMessage } from "./post-message";

export interface Telling {
  customerId: string;
  /** Null when there is no conversation to say it in, as for a request through the API. */
  conversationId: string | null;
  /** Empty for a mail that adds nothing to what the chat shows. */
  says: Saying[];
  /** Given for news that should reach someone who has left the chat. */
  mail?: { key: string; subject: Saying; says?: Saying[]; sendAt?: Date };
  /** It may come of a customer's mail, whose one answer then holds it in place of its own mail. */
  mayJoinAnswer?: boolean;
}

/** Tells a customer something: in their conversation, and by mail in their language. */
export async function tell(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  telling: Telling,
): Promise<void> {
  const { customerId, conversationId, says, mail } = telling;
  const createdAt = desk.clock.now();
  if (conversationId && telling.mayJoinAnswer) {
    const where = { conversationId, state: "running", byMail: true } as const;
    const { id: runId } = (await tx.run.findFirst({ where, select: { id: true } })) ?? {};
    if (runId) {
      const said = { says: mail?.says ?? says, text: inEnglish(mail?.says ?? says, settings) };
      await postMessage(tx, { conversationId, author: "desk", runId, createdAt, ...said });
      return;
    }
  }
  if (conversationId && says.length > 0)
    await postMessage(tx, {
      conversationId,
      author: "desk",
      says,
      text: inEnglish(says, settings),
      // News with a mail of its own can be held back and recalled, so the dispatcher leaves it.
      mail: mail ? false : undefined,
      createdAt,
    });
  if (!mail || !desk.mail) return;
  const reader = await readerOf(tx, settings, telling);
  await mailCustomer(desk, tx, customerId, {
    key: mail.key,
    conversationId,
    sendAt: mail.sendAt,
    subject: `${settings.shop.name}: ${speak(mail.subject, reader)}`,
    text: speak([...(mail.says ?? says), saying("mail.translated")], reader),
  });
}
