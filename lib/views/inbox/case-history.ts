import type { AuditEntry, Case, Tx } from "@/lib/db/types";
import { displayMoney } from "@/lib/domain/money";

const MAX_ENTRIES = 30;

export interface HistoryEntry {
  seq: number;
  at: string;
  text: string;
  note: string | null;
}

type Detail = Partial<Record<"amount" | "currency" | "to" | "note" | "why", string>>;

const PHRASES: Record<string, string> = {
  "refund.requested": "asked for AMOUNT",
  "refund.explained": "gave the reason",
  "refund.first_approval": "gave the first approval of AMOUNT",
  "refund.approved": "approved AMOUNT",
  "refund.rejected": "rejected AMOUNT",
  "refund.undone": "undid the approval",
  "refund.reviewed": "checked it again, because the order changed",
  "refund.shrunk": "lowered it to AMOUNT",
  "refund.paying": "sent AMOUNT to the provider",
  "refund.paid": "recorded AMOUNT as paid",
  "refund.failed": "recorded that the payout failed",
  "refund.replaced": "replaced it with a new refund",
  "refund.withdrawn": "withdrew it",
  "case.assigned": "assigned it to",
  "case.unassigned": "unassigned it",
  "case.escalated": "sent it to a manager",
  "case.put_aside": "put it aside",
  "case.brought_back": "brought it back",
  "case.asked": "asked the customer",
  "conversation.taken_over": "took over the conversation",
  "conversation.replied": "replied",
  "conversation.handed_back": "handed the conversation back",
};

function toEntry({ seq, at, actorName, action, detail }: AuditEntry): HistoryEntry {
  const { amount, currency, to, note, why } = detail as Detail;
  const phrase =
    PHRASES[action] ?? `marked it ${action.replace(/^\w+\./, "").replaceAll("_", " ")}`;
  const said =
    amount && currency
      ? phrase.replace("AMOUNT", () => displayMoney({ amount, currency }))
      : phrase;
  return {
    seq,
    at: at.toISOString(),
    text: `${actorName} ${said}${action === "case.assigned" ? ` ${to}` : ""}`,
    note: note ?? why ?? null,
  };
}

/** Newest first, from the audit log. A refund's history spans all of its cases. */
export async function caseHistory(
  tx: Tx,
  { id, subjectId, refundId }: Case,
): Promise<HistoryEntry[]> {
  const related = refundId
    ? await tx.case.findMany({ where: { refundId }, select: { id: true } })
    : [];
  const subjects = [id, subjectId, ...related.map((one) => one.id)];
  const entries = await tx.auditEntry.findMany({
    where: { subjectId: { in: subjects } },
    orderBy: [{ at: "desc" }, { seq: "desc" }],
    take: MAX_ENTRIES,
  });
  return entries.map(toEntry);
}
