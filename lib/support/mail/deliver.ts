import { createLink } from "@/lib/access/links";
import type { Conversation, Message, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { readerOf } from "@/lib/desk/languages";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import { DAY_MS } from "@/lib/domain/clock";
import { PHOTO_RULE } from "@/lib/domain/photo-limits";
import { amountSaid, type Code, type Saying, saying, speak, verbatim } from "@/lib/domain/saying";
import { changeSaid } from "@/lib/refunds/order-changes/describe-change";
import { refundSaid } from "@/lib/refunds/tell-customer";

const CONVERSATIONS_AT_ONCE = 50;

type Paragraph = Saying[];

/** Phrases that point to something in the chat, and what a mail says in their place. */
const BY_MAIL: Partial<Record<Code, Code | null>> = {
  "run.further_units": "mail.further_units",
  "run.gone_to_staff": "mail.gone_to_staff",
  // `askForClicks` says it, with the link.
  "run.press_confirm": null,
  "run.use_form": "mail.use_form",
};

function forMail(said: Saying, link: string): Saying[] {
  const code = BY_MAIL[said.code];
  if (code === undefined) return [said];
  return code ? [saying(code, { link })] : [];
}

function isCard({ text, refundId, orderChangeId }: Message): boolean {
  return !text && Boolean(refundId ?? orderChangeId);
}

async function refundCard(tx: Tx, id: string): Promise<Paragraph> {
  const refund = await tx.refund.findUniqueOrThrow({ where: { id } });
  if (refund.status !== "approved") return refundSaid(refund);
  // An approval has a mail of its own, which waits for as long as it can be undone.
  const amount = amountSaid(refund.amountMinor, refund.currency);
  return [saying("mail.refund_requested", { amount, order: refund.orderId })];
}

/**
 * No mail can confirm a change, as anyone can forge one. So each answer leads to the buttons of
 * those that wait, also the answer to a "yes".
 */
async function askForClicks(desk: Desk, tx: Tx, conversation: Conversation): Promise<Paragraph[]> {
  const previews = await tx.orderChange.findMany({
    where: {
      conversationId: conversation.id,
      customerId: conversation.customerId,
      status: "preview",
    },
    include: { order: { select: { status: true } } },
  });
  const waiting = previews.filter(({ order, fromStatus }) => order.status === fromStatus);
  if (waiting.length === 0) return [];
  const link = await createLink(desk, tx, "customer_sign_in", conversation.customerId, DAY_MS);
  return [
    waiting.map(changeSaid),
    [saying("mail.confirm_at", { link: `${link}&c=${conversation.id}` })],
  ];
}

async function cardOf(tx: Tx, { refundId, orderChangeId }: Message): Promise<Paragraph> {
  if (refundId) return refundCard(tx, refundId);
  return [
    changeSaid(await tx.orderChange.findUniqueOrThrow({ where: { id: orderChangeId ?? "" } })),
  ];
}

function wordsOf({ author, says, text }: Message, scripted: boolean, link: string): Paragraph {
  const inChat = (says as Saying[] | null) ?? [verbatim(text)];
  const words = inChat.flatMap((said) => forMail(said, link));
  const label = saying(scripted ? "mail.by_script" : "mail.by_assistant");
  return author === "assistant" ? [...words, label] : words;
}

/** A desk with no mailbox reads mail only if something forwards it, which shows once some has come. */
async function readsMail(desk: Desk, tx: Tx): Promise<boolean> {
  return (
    desk.mailbox !== null || (await tx.receivedMail.findFirst({ select: { id: true } })) !== null
  );
}

/** A reply often says what its card says. */
function withoutRepeats(paragraphs: string[]): string[] {
  const distinct = [...new Set(paragraphs)];
  return distinct.filter((one) => !distinct.some((other) => other !== one && other.includes(one)));
}

async function mailTogether(
  desk: Desk,
  tx: Tx,
  conversation: Conversation,
  messages: Message[],
): Promise<boolean> {
  const { id: conversationId, customerId } = conversation;
  const runId = messages[0]?.runId;
  const spoken = messages.filter((message) => !isCard(message));
  // Staff may still take back a refund that they have only started. Its decision is mailed anyway.
  if (!runId && spoken.length === 0) return false;
  const run = runId ? await tx.run.findUnique({ where: { id: runId } }) : null;
  const link = `${desk.config.PUBLIC_URL}/chat?c=${conversationId}`;
  const paragraphs = spoken.map((message) => wordsOf(message, run?.scripted ?? false, link));
  for (const card of messages.filter(isCard)) paragraphs.push(await cardOf(tx, card));
  if (run) paragraphs.push(...(await askForClicks(desk, tx, conversation)));
  const answered =
    run &&
    (await tx.receivedMail.findFirst({ where: { conversationId, messageSeq: run.messageSeq } }));
  if (answered?.filesLeftOut.length) paragraphs.push([saying("mail.files_left_out"), PHOTO_RULE]);
  const automatic = spoken.every(({ author }) => author !== "staff");
  paragraphs.push([
    ...(automatic ? [saying(run?.model ? "mail.automatic" : "mail.by_desk")] : []),
    saying((await readsMail(desk, tx)) ? "mail.reply_or_answer_at" : "mail.answer_at", { link }),
    saying("mail.translated"),
  ]);
  const settings = await currentSettings(tx);
  const reader = await readerOf(tx, settings, { customerId, conversationId });
  const subject = saying(automatic ? "mail.answer_subject" : "mail.staff_subject");
  const said = paragraphs.map((paragraph) => speak(paragraph, reader));
  return mailCustomer(desk, tx, customerId, {
    key: `reply:${messages.at(-1)?.seq}`,
    conversationId,
    answersSeq: run?.messageSeq,
    automatic,
    subject: `${settings.shop.name}: ${speak(subject, reader)}`,
    text: withoutRepeats(said).join("\n\n"),
  });
}

/**
 * Puts what has been said in a conversation, and waits to be mailed, in the outbox. All that one run
 * said is one mail, so it waits until the run has ended. False if nothing was queued.
 */
export async function deliver(desk: Desk, tx: Tx, conversationId: string): Promise<boolean> {
  const waiting = await tx.$queryRaw<Message[]>`
    WITH taken AS (
      UPDATE "Message" m SET "awaitsMail" = false
      WHERE "conversationId" = ${conversationId} AND "awaitsMail"
        AND NOT EXISTS (SELECT FROM "Run" WHERE id = m."runId" AND "endedAt" IS NULL)
      RETURNING *)
    SELECT * FROM taken ORDER BY seq`;
  if (waiting.length === 0 || !desk.mail) return false;
  const conversation = await tx.conversation.findUniqueOrThrow({ where: { id: conversationId } });
  let mailed = false;
  for (const runId of new Set(waiting.map((message) => message.runId))) {
    const together = waiting.filter((message) => message.runId === runId);
    mailed = (await mailTogether(desk, tx, conversation, together)) || mailed;
  }
  return mailed;
}

export async function deliverWaiting(desk: Desk): Promise<void> {
  const due = await desk.db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT "conversationId" AS id FROM "Message" m
    WHERE "awaitsMail" AND NOT EXISTS (SELECT FROM "Run" WHERE id = m."runId" AND "endedAt" IS NULL)
    ORDER BY 1 LIMIT ${CONVERSATIONS_AT_ONCE}`;
  for (const { id } of due)
    await desk.db
      .$transaction((tx) => deliver(desk, tx, id))
      .catch((fault) => desk.log.error({ fault, conversation: id }, "an answer was not mailed"));
}
