import { z } from "zod";
import { customersAt } from "@/lib/access/customer-address";
import { isDatabaseDown } from "@/lib/db/faults";
import { newId } from "@/lib/db/ids";
import { inLane } from "@/lib/db/lanes";
import { once, wasAsked } from "@/lib/db/once";
import type { ReceivedMail, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { must, ok } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";
import { ensureCustomer } from "@/lib/orders/customers";
import type { IncomingMail } from "@/lib/providers/mail/mail";
import { lockConversation } from "@/lib/support/conversations/lock-conversation";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { keepMailedPhotos } from "@/lib/support/mail/mailed-photos";
import { markBy, NOBODY, type Sender, whoWrote } from "@/lib/support/mail/sender";
import { IS_BOUNCE, recordBounce } from "@/lib/support/mail/undelivered";
import { customerWrote } from "@/lib/threads/case-news";
import { takeFirstAnswer } from "@/lib/threads/first-answer";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { openStrangerCase } from "@/lib/threads/strangers";
import { queueRun } from "./accept-message";

export const receiptSchema = z.object({
  id: z.string(),
  /** `accepted`: it is answered as a message in the chat is. */
  outcome: z.enum(["accepted", "to_staff", "set_aside", "bounce"]),
  conversation_id: z.string().nullable(),
});

export type Receipt = z.infer<typeof receiptSchema>;

const KEY_SCOPE = "mail";
const STRANGER = "A mail from an address with no orders";
const NO_REPLY = /^(no|do-?not)[-_.]?reply\b/;

/** One mail, in the conversation that it has been given. */
interface Arrival {
  mail: IncomingMail;
  sender: Sender;
  customerId: string;
  conversationId: string;
  /** The subject is part of all but a reply, as it often names the order. */
  text: string;
  filesLeftOut: string[];
}

async function keep(
  desk: Desk,
  tx: Tx,
  { from, subject, text, messageId, parents }: IncomingMail,
  rest: Partial<ReceivedMail>,
): Promise<string> {
  const id = newId("rcv");
  const row = { id, from, subject, text, messageId, parents, verified: false, filesLeftOut: [] };
  await tx.receivedMail.createMany({ data: [{ ...row, createdAt: desk.clock.now(), ...rest }] });
  return id;
}

/** A machine's mail is kept, starts no run and gets no answer. */
async function setAside(desk: Desk, tx: Tx, mail: IncomingMail): Promise<Receipt> {
  const returned = mail.bounce && (await recordBounce(desk, tx, mail.bounce));
  const [customer] = mail.from ? await customersAt(tx, mail.from) : [];
  const id = await keep(desk, tx, mail, {
    filesLeftOut: mail.bounce ? [] : mail.files.slice(0, 20).map(({ name }) => name),
    setAside: mail.bounce ? IS_BOUNCE : mail.machine,
    customerId: returned?.customerId ?? customer?.id,
  });
  return { id, outcome: returned ? "bounce" : "set_aside", conversation_id: null };
}

/** Why a person has to read it, if the fault is the mail's. */
function problemOf({ mail, sender, text, filesLeftOut }: Arrival): string | null {
  if (mail.problem ?? sender.tooMany) return mail.problem ?? sender.tooMany;
  if (text.length > MAX_MESSAGE_LENGTH)
    return `It is too long for the assistant: the limit is ${MAX_MESSAGE_LENGTH} characters.`;
  if (!mail.words && filesLeftOut.length > 0)
    return "It has no words, and files that were not kept.";
  return text || mail.files.length > 0 ? null : "It has no words of its own.";
}

/** For mail that no run answers. Returns its message's number. */
async function passToStaff(
  desk: Desk,
  tx: Tx,
  { mail, sender, customerId, conversationId, text }: Arrival,
  problem: string | null,
): Promise<number> {
  const now = desk.clock.now();
  const words = clip(text, MAX_MESSAGE_LENGTH);
  const message = { conversationId, createdAt: now };
  const said = words ? { text: words } : { says: [saying("mail.no_words")] };
  const seq = await postMessage(tx, { ...message, ...said, author: "customer", byMail: true });
  const summary = problem ? `A mail needs a person. ${problem}` : STRANGER;
  const handing = {
    customerId,
    conversationId,
    summary,
    customerWords: words || null,
    openedAt: now,
  };
  if (sender.isStranger) await openStrangerCase(tx, handing);
  else if (problem) await handOver(tx, handing);
  // A stranger's From is often forged, and its owner would get our answer to someone's spam.
  const mayAnswer = sender.isStranger
    ? sender.verified && !sender.conversationId && !NO_REPLY.test(mail.from ?? "")
    : problem !== null;
  const says = [saying(sender.isStranger ? "mail.no_order_known" : "mail.passed_on")];
  if (mayAnswer && !sender.tooMany) await postMessage(tx, { ...message, author: "desk", says });
  return seq;
}

async function converse(
  desk: Desk,
  tx: Tx,
  customerId: string,
  mail: IncomingMail,
): Promise<Receipt> {
  const createdAt = desk.clock.now();
  const sender = await whoWrote(desk, tx, customerId, mail);
  const text = sender.isReply ? mail.words : `${mail.subject}\n\n${mail.words}`.trim();
  const title = mail.subject || mail.words || saying("mail.no_words");
  const choice = { customerId, conversationId: sender.conversationId, title };
  const { id: conversationId } = must(await ownConversation(tx, choice, createdAt));
  await lockConversation(tx, conversationId);
  await markBy(tx, conversationId, sender);
  await takeFirstAnswer(tx, conversationId, createdAt);
  await customerWrote(tx, customerId, conversationId, clip(text, MAX_MESSAGE_LENGTH));
  const place = { customerId, conversationId, createdAt };
  // First, so that the stranger's case does not open as one about a photo.
  if (sender.isStranger && !mail.problem)
    await openStrangerCase(tx, {
      customerId,
      conversationId,
      summary: STRANGER,
      openedAt: createdAt,
    });
  const filesLeftOut = await keepMailedPhotos(tx, place, mail.files);
  const arrival = { mail, sender, customerId, conversationId, text, filesLeftOut };
  const problem = problemOf(arrival);
  const hasRun = !problem && !sender.isStranger && text !== "";
  const messageSeq = hasRun
    ? await queuedMessage(desk, tx, arrival)
    : await passToStaff(desk, tx, arrival, problem);
  const known = { customerId, conversationId, messageSeq, verified: sender.verified };
  const id = await keep(desk, tx, mail, { ...known, problem, filesLeftOut });
  return { id, outcome: hasRun ? "accepted" : "to_staff", conversation_id: conversationId };
}

async function queuedMessage(desk: Desk, tx: Tx, arrival: Arrival): Promise<number> {
  const id = await queueRun(desk, tx, await currentSettings(tx), { ...arrival, byMail: true });
  return (await tx.run.findUniqueOrThrow({ where: { id } })).messageSeq;
}

async function takeOnce(desk: Desk, mail: IncomingMail): Promise<Receipt> {
  const key = { scope: KEY_SCOPE, requestId: mail.key };
  // Looked at first, or a second copy would bring an erased customer's address back.
  const isRepeat = await wasAsked(desk.db, KEY_SCOPE, mail.key);
  const at = desk.clock.now();
  const isPersons = !isRepeat && !mail.machine && !mail.bounce;
  const customer = isPersons ? await ensureCustomer(desk.db, mail.from ?? NOBODY, at) : null;
  const take = async (tx: Tx): Promise<Receipt> =>
    customer ? converse(desk, tx, customer.id, mail) : setAside(desk, tx, mail);
  return must(
    await desk.db.$transaction((tx) =>
      once(tx, { ...key, body: null, at }, async () => ok(await take(tx))),
    ),
  );
}

/**
 * Stores a mail, once however often it comes. The workers then start its run and send the answer.
 * It throws only if nothing can be stored.
 */
export async function acceptMail(
  desk: Desk,
  raw: Buffer,
  sizeBytes = raw.length,
): Promise<Receipt> {
  const mail = await desk.readMail(raw, sizeBytes);
  try {
    return await inLane("mail", () => takeOnce(desk, mail));
  } catch (fault) {
    if (isDatabaseDown(fault)) throw fault;
    desk.log.error({ fault }, "a mail could not be stored whole");
    const problem = "It could not be stored whole; the fault is in the server's log.";
    return takeOnce(desk, { ...mail, words: "", files: [], parents: [], problem });
  }
}
