import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish, readerOf } from "@/lib/desk/languages";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Saying, speak } from "@/lib/domain/saying";
import { postMessage } from "./post-message";

export interface Telling {
  customerId: string;
  /** Null when there is no conversation to say it in, as for a request through the API. */
  conversationId: string | null;
  /** Empty for a mail that adds nothing to what the chat shows. */
  says: Saying[];
  /** Given for news that should reach someone who has left the chat. */
  mail?: { key: string; subject: Saying; says?: Saying[]; sendAt?: Date };
}

/** Tells a customer something: in their conversation, and by mail in their language. */
export async function tell(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  telling: Telling,
): Promise<void> {
  const { customerId, conversationId, says, mail } = telling;
  if (conversationId && says.length > 0)
    await postMessage(tx, {
      conversationId,
      author: "desk",
      says,
      text: inEnglish(says, settings),
      createdAt: desk.clock.now(),
    });
  if (!mail || !desk.mail) return;
  const reader = await readerOf(tx, settings, telling);
  await mailCustomer(desk, tx, customerId, {
    key: mail.key,
    sendAt: mail.sendAt,
    subject: `${settings.shop.name}: ${speak(mail.subject, reader)}`,
    text: speak(mail.says ?? says, reader),
  });
}
