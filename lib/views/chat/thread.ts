import { z } from "zod";
import type { Author, Conversation, Message, Tx } from "@/lib/db/types";
import { readerIn } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Page } from "@/lib/domain/page";
import { ok, type Result } from "@/lib/domain/result";
import type { Value } from "@/lib/domain/saying";
import { type Reader, type Saying, speak } from "@/lib/domain/saying";
import { casesListening, type Listening } from "@/lib/runs/whose-message";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { type ChangeCard, changeCard, type RefundCard, refundCards } from "./cards";
import { chatProgress } from "./progress";

const PAGE_SIZE = 50;

export const threadQuery = z.object({ cursor: z.coerce.number().pipe(z.int32()).optional() });

export interface ChatMessage {
  seq: number;
  author: Author;
  /** A member of staff's first name. */
  name: string | null;
  scripted: boolean;
  /** A model wrote it, and not the desk from its records. */
  ownWords: boolean;
  text: string;
  /** The addresses in `text` that the desk itself gave. No other is ever made a link. */
  links: string[];
  at: string;
  offersForm: boolean;
  refusedOrderId: string | null;
  photoId: string | null;
  refund: RefundCard | null;
  change: ChangeCard | null;
}

/** `data` is newest first. */
export interface ChatThread extends Page<ChatMessage> {
  /** The language of its messages and cards, which may not be the page's. */
  locale: string;
  /** The newest message that the customer has had on screen. */
  readSeq: number;
  staff: "none" | "waiting" | "reading" | "here";
  progress: string[] | null;
}

/** The rows that the messages name in one column, with no query when they name none. */
async function named<Row extends { id: string }>(
  ids: (string | null)[],
  find: (where: { id: { in: string[] } }) => Promise<Row[]>,
): Promise<(id: string | null) => Row | undefined> {
  const wanted = [...new Set(ids.filter((id) => id !== null))];
  const rows = wanted.length > 0 ? await find({ id: { in: wanted } }) : [];
  return (id) => rows.find((row) => row.id === id);
}

/** A preview's card asks for the click itself, and stops asking once it has had its answer. */
function besideCards(says: Saying[]): Saying[] {
  return says.filter(({ code }) => code !== "run.press_confirm");
}

function linksIn(value: Value | undefined): string[] {
  if (Array.isArray(value)) return value.flatMap(linksIn);
  if (typeof value !== "object" || !("code" in value)) return [];
  const { code, values = {} } = value;
  const isLink = code === "return.slip" || code === "return.label";
  return isLink ? [String(values.url)] : linksIn(Object.values(values));
}

async function chatMessages(
  tx: Tx,
  customerId: string,
  messages: Message[],
  now: Date,
  reader: Reader,
): Promise<ChatMessage[]> {
  const ids = (
    column: "refundId" | "orderChangeId" | "attachmentId" | "staffId" | "runId",
  ): (string | null)[] => messages.map((row) => row[column]);
  const refundOf = await named(ids("refundId"), async (where) =>
    refundCards(tx, await tx.refund.findMany({ where: { ...where, customerId } }), now, reader),
  );
  const changeOf = await named(ids("orderChangeId"), async (where) => {
    const changes = await tx.orderChange.findMany({
      where: { ...where, customerId },
      include: { order: true },
    });
    return Promise.all(changes.map((change) => changeCard(tx, change, now, reader)));
  });
  const photoOf = await named(ids("attachmentId"), (where) =>
    tx.attachment.findMany({ where, select: { id: true } }),
  );
  const staffOf = await named(ids("staffId"), (where) =>
    tx.staff.findMany({ where, select: { id: true, name: true } }),
  );
  const runOf = await named(ids("runId"), (where) =>
    tx.run.findMany({ where, select: { id: true, scripted: true } }),
  );
  return messages.map(({ seq, author, text, offersForm, ...row }) => {
    const name = staffOf(row.staffId)?.name.split(" ")[0];
    return {
      seq,
      author,
      text: row.says ? speak(besideCards(row.says as Saying[]), reader) : text,
      links: linksIn((row.says ?? []) as Saying[]),
      offersForm,
      refusedOrderId: row.refusedOrderId,
      // The first admin is named by their email, which is also their login.
      name: author === "staff" && name && !name.includes("@") ? name : null,
      ownWords: author === "assistant" && !row.says && text !== "",
      scripted: author === "assistant" && runOf(row.runId)?.scripted === true,
      at: row.createdAt.toISOString(),
      photoId: photoOf(row.attachmentId)?.id ?? null,
      refund: refundOf(row.refundId) ?? null,
      change: changeOf(row.orderChangeId) ?? null,
    };
  });
}

async function staffPresence(
  tx: Tx,
  { id, takenOverById }: Conversation,
  listening: Listening[],
): Promise<ChatThread["staff"]> {
  if (takenOverById) return "here";
  const open = await tx.task.findFirst({
    where: { conversationId: id, kind: "handoff", closedAt: null },
    select: { id: true },
  });
  return open ? "waiting" : listening.some((found) => found.open) ? "reading" : "none";
}

/** A page of one of this customer's conversations, in the language that they write it in. */
export async function chatThread(
  tx: Tx,
  {
    customerId,
    conversationId,
    cursor,
  }: { customerId: string; conversationId: string; cursor?: number },
  now: Date,
  pageLocale?: string,
): Promise<Result<ChatThread>> {
  const conversation = await ownConversation(tx, { customerId, conversationId, title: "" }, now);
  if (!conversation.ok) return conversation;
  // Read before the messages, so that a run which ends meanwhile never shows as over without its
  // reply.
  const listening = await casesListening(tx, conversationId);
  const isSilent = conversation.value.takenOverById || listening.length > 0;
  const progress = isSilent ? null : await chatProgress(tx, conversationId);
  const rows = await tx.message.findMany({
    where: { conversationId, seq: { lt: cursor } },
    orderBy: { seq: "desc" },
    take: PAGE_SIZE + 1,
  });
  const reader = readerIn(await currentSettings(tx), conversation.value.locale, pageLocale);
  const data = await chatMessages(tx, customerId, rows.slice(0, PAGE_SIZE), now, reader);
  const next_cursor = rows.length > PAGE_SIZE ? String(data.at(-1)?.seq) : null;
  return ok({
    data,
    next_cursor,
    progress: progress && [...new Set(progress.map((step) => speak(step, reader)))],
    locale: reader.locale,
    readSeq: conversation.value.readSeq,
    staff: await staffPresence(tx, conversation.value, listening),
  });
}
