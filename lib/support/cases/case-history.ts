import type { AuditEntry, Case, Task, Tx } from "@/lib/db/types";
import { displayMoney } from "@/lib/domain/money";
import { clip } from "@/lib/domain/words";

const MAX_ENTRIES = 60;
const MAX_QUOTED = 300;

export interface HistoryEntry {
  seq: number;
  action: string;
  at: string;
  text: string;
  note: string | null;
}

type Detail = Partial<
  Record<"amount" | "currency" | "to" | "note" | "why" | "reference" | "as" | "consent", string>
>;

const PHRASES: Record<string, string> = {
  "refund.requested": "asked for AMOUNT",
  "refund.explained": "gave the reason",
  "refund.first_approval": "gave the first approval of AMOUNT",
  "refund.approved": "approved AMOUNT",
  "refund.rejected": "rejected AMOUNT",
  "refund.undone": "undid the approval",
  "refund.reviewed": "checked it again, at AMOUNT, because the records changed",
  "refund.approval_lapsed": "cleared the first approval, which had lapsed",
  "refund.shrunk": "lowered it to AMOUNT",
  "refund.paying": "sent AMOUNT to the provider",
  "refund.paid": "recorded AMOUNT as paid",
  "refund.failed": "recorded that the payout failed",
  "refund.replaced": "replaced it with a new refund",
  "refund.withdrawn": "withdrew it",
  "refund.split": "set AMOUNT apart, to be decided by itself",
  "refund.left_open": "left AMOUNT open, as a refund of its own",
  "refund.lapsed": "let AMOUNT lapse, as the goods did not come",
  "refund.settled": "settled AMOUNT as ENDING",
  "refund.wished": "recorded a wish: ENDING",
  "refund.consented": "chose, and agreed to: ENDING",
  "return.received": "received goods",
  "return.undone": "undid a receipt",
  "return.posted": "said that the parcel is posted",
  "return.overdue": "found the return overdue, and left it to staff",
  "refund.corrected": "changed their request of AMOUNT",
  "case.assigned": "assigned it to",
  "case.unassigned": "unassigned it",
  "case.escalated": "put it on hold for a manager",
  "case.lifted": "lifted the hold",
  "case.noted": "added a note",
  "case.replied": "wrote to the customer",
  "refund.held": "stopped the payout of AMOUNT",
  "refund.matched": "found AMOUNT in the shop's records",
  "case.linked": "linked the sender to an order",
  "withdrawal.received": "gave notice of withdrawal",
  "case.put_aside": "put it aside",
  "case.brought_back": "brought it back",
  "case.asked": "asked the customer",
  "conversation.taken_over": "took over the conversation",
  "conversation.handed_back": "handed the conversation back",
};

function toEntry({ seq, at, actorName, action, detail }: AuditEntry): HistoryEntry {
  const { amount, currency, to, note, why, reference, as = "", consent } = detail as Detail;
  const phrase =
    PHRASES[action]?.replace("ENDING", as.replace("_", " ")) ??
    `marked it ${action.replace(/^\w+\./, "").replaceAll("_", " ")}`;
  const said =
    amount && currency
      ? phrase.replace("AMOUNT", () => displayMoney({ amount, currency }))
      : phrase;
  return {
    seq,
    action,
    at: at.toISOString(),
    text: `${actorName} ${said}${action === "case.assigned" ? ` ${to}` : ""}`,
    note:
      note ??
      why ??
      ([reference, consent && `Consent: ${consent}`].filter(Boolean).join(". ") || null),
  };
}

async function entriesOf(tx: Tx, tasks: Task[], take: number): Promise<AuditEntry[]> {
  const returned = await tx.refund.findMany({
    where: { id: { in: tasks.flatMap(({ refundId }) => refundId ?? []) } },
    select: { returnId: true },
  });
  const subjects = [
    ...tasks.flatMap(({ id, subjectId }) => [id, subjectId]),
    ...returned.flatMap(({ returnId }) => returnId ?? []),
  ];
  // A reply is shown as the message that it is.
  return tx.auditEntry.findMany({
    where: { subjectId: { in: subjects }, action: { not: "conversation.replied" } },
    orderBy: { seq: "desc" },
    take,
  });
}

/** Newest first, from the audit log. */
export async function caseHistory(tx: Tx, tasks: Task[]): Promise<HistoryEntry[]> {
  return (await entriesOf(tx, tasks, MAX_ENTRIES)).map(toEntry);
}

/** For whoever acted on an older version: who did what, and what they told the customer. */
export async function whatHappened(tx: Tx, { id, conversationId }: Case): Promise<string> {
  const [last] = await entriesOf(tx, await tx.task.findMany({ where: { caseId: id } }), 1);
  const message = conversationId
    ? await tx.message.findFirst({
        where: { conversationId, author: { in: ["customer", "staff"] } },
        orderBy: { seq: "desc" },
      })
    : null;
  const entry = last && toEntry(last);
  const did = entry ? `${entry.text}${entry.note ? `: “${entry.note}”` : ""}.` : "";
  if (message?.author === "customer" && (!last || message.createdAt >= last.at))
    return `${did} The customer last wrote: “${clip(message.text, MAX_QUOTED)}”`.trim();
  const writer =
    message?.staffId && (await tx.staff.findUnique({ where: { id: message.staffId } }));
  return writer
    ? `${did} ${writer.name} last wrote: “${clip(message.text, MAX_QUOTED)}”`.trim()
    : did;
}
