import type { Author, Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { displayMinor } from "@/lib/domain/money";
import type { RefundStatus } from "@/lib/domain/refund-status";
import { ok, type Result } from "@/lib/domain/result";
import { changeSentence } from "@/lib/refunds/order-changes/describe-change";
import { NO_SUCH_CONVERSATION } from "@/lib/support/conversations/lock-conversation";
import { type MailedLine, mailedLines } from "./mail";

const PAGE_SIZE = 100;
const MAX_PHOTOS = 24;

export interface TranscriptLine {
  seq: number;
  author: Author;
  staffName: string | null;
  text: string;
  at: string;
  runId: string | null;
  caseId: string | null;
  scripted: boolean;
  isPhoto: boolean;
  mail: MailedLine | null;
  refund: {
    id: string;
    orderId: string;
    amount: string;
    status: RefundStatus;
    provider: string;
    settledAs: string | null;
    lapsed: boolean;
  } | null;
}

export interface Transcript {
  id: string;
  title: string;
  customer: { id: string; email: string };
  takenOverBy: { id: string; name: string } | null;
  /** Whether it waits in the inbox for a person. */
  handedOver: boolean;
  /** Oldest first. */
  lines: TranscriptLine[];
  hasEarlier: boolean;
  photoIds: string[];
}

function among(ids: (string | null)[]): { id: { in: string[] } } {
  return { id: { in: ids.filter((id) => id !== null) } };
}

/** The newest messages, or those before `beforeSeq`, as staff see them. */
export async function transcript(
  tx: Tx,
  conversationId: string,
  beforeSeq?: number,
): Promise<Result<Transcript>> {
  const conversation = await tx.conversation.findUnique({
    where: { id: conversationId },
    include: { customer: true },
  });
  if (!conversation) return NO_SUCH_CONVERSATION;
  const newest = await tx.message.findMany({
    where: { conversationId, seq: { lt: beforeSeq } },
    orderBy: { seq: "desc" },
    take: PAGE_SIZE + 1,
  });
  const messages = newest.slice(0, PAGE_SIZE).reverse();
  const [staff, runs, refunds, changes, photos, handOvers] = await Promise.all([
    tx.staff.findMany({
      where: among([conversation.takenOverById, ...messages.map((one) => one.staffId)]),
      select: { id: true, name: true },
    }),
    tx.run.findMany({
      where: among(messages.map((one) => one.runId)),
      select: { id: true, scripted: true },
    }),
    tx.refund.findMany({ where: among(messages.map((one) => one.refundId)) }),
    tx.orderChange.findMany({ where: among(messages.map((one) => one.orderChangeId)) }),
    tx.attachment.findMany({
      where: { conversationId },
      select: { id: true },
      orderBy: { createdAt: "desc" },
      take: MAX_PHOTOS,
    }),
    tx.task.count({ where: { kind: "handoff", subjectId: conversationId, closedAt: null } }),
  ]);
  const shop = changes.length > 0 ? (await currentSettings(tx)).shop : null;
  const byMail = messages.filter((message) => message.byMail).map(({ seq }) => seq);
  const mailed = await mailedLines(tx, byMail, conversationId);
  const lines = messages.map((message): TranscriptLine => {
    const refund = refunds.find(({ id }) => id === message.refundId);
    const change = changes.find(({ id }) => id === message.orderChangeId);
    return {
      seq: message.seq,
      // A card is drawn from its row, whoever caused it.
      author: !message.text && (refund || change) ? "desk" : message.author,
      staffName: staff.find(({ id }) => id === message.staffId)?.name ?? null,
      text: message.text || (change && shop ? changeSentence(change, shop.time_zone) : ""),
      at: message.createdAt.toISOString(),
      runId: message.runId,
      caseId: message.caseId,
      isPhoto: message.attachmentId !== null,
      mail: mailed.get(message.seq) ?? null,
      scripted: runs.some(({ id, scripted }) => scripted && id === message.runId),
      refund: refund
        ? {
            id: refund.id,
            orderId: refund.orderId,
            amount: displayMinor(refund.amountMinor, refund.currency),
            status: refund.status,
            provider: refund.provider,
            settledAs: refund.settledAs,
            lapsed: refund.lapsed,
          }
        : null,
    };
  });
  return ok({
    id: conversationId,
    title: conversation.title,
    customer: { id: conversation.customerId, email: conversation.customer.email },
    takenOverBy: staff.find(({ id }) => id === conversation.takenOverById) ?? null,
    handedOver: handOvers > 0,
    lines,
    hasEarlier: newest.length > PAGE_SIZE,
    photoIds: photos.map(({ id }) => id),
  });
}
