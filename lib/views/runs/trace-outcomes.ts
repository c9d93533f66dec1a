import type { AuditEntry, Case, Refund, Run, Tx } from "@/lib/db/types";
import { sum } from "@/lib/domain/decimal";
import { displayMinor, displayMoney } from "@/lib/domain/money";
import { label } from "@/lib/domain/words";

const MAX_ROWS = 200;

export interface RefundEvent {
  seq: number;
  at: string;
  what: string;
  who: string;
  amount: string | null;
  note: string | null;
}

export interface TraceRefund
  extends Pick<
    Refund,
    | "id"
    | "orderId"
    | "reason"
    | "status"
    | "statusDetail"
    | "provider"
    | "providerReference"
    | "settledAs"
    | "lapsed"
  > {
  amount: string;
  /** Null unless the amount was lowered since. */
  proposed: string | null;
  /** By the ledger: payments less reversals. Null when that is nothing. */
  paid: string | null;
  /** It existed already, and this run only asked for it again. */
  repeat: boolean;
  decider: string | null;
  events: RefundEvent[];
}

export interface TraceCase extends Pick<Case, "id" | "kind" | "summary" | "outcome"> {
  closedAt: string | null;
  closer: string | null;
}

/** What people and the payment provider made of a run. */
export interface TraceOutcomes {
  refunds: TraceRefund[];
  cases: TraceCase[];
}

function refundEvent({
  seq,
  at,
  action,
  actorName,
  detail,
}: Omit<AuditEntry, "words">): RefundEvent {
  const { amount, currency, note } = detail as Record<string, string | undefined>;
  return {
    seq,
    at: at.toISOString(),
    what: label(action.slice(action.indexOf(".") + 1)),
    who: actorName,
    amount: amount && currency ? displayMoney({ amount, currency }) : null,
    note: note ?? null,
  };
}

async function refundsOf(
  tx: Tx,
  run: Run,
): Promise<(Refund & { ledger: { amountMinor: bigint }[] })[]> {
  const steps = await tx.step.findMany({
    where: { runId: run.id, refundId: { not: null } },
    select: { refundId: true },
    take: MAX_ROWS,
  });
  return tx.refund.findMany({
    where: {
      OR: [{ runId: run.id }, { id: { in: steps.flatMap(({ refundId }) => refundId ?? []) } }],
    },
    include: { ledger: { select: { amountMinor: true } } },
    orderBy: { createdAt: "asc" },
    take: MAX_ROWS,
  });
}

export async function traceOutcomes(tx: Tx, run: Run): Promise<TraceOutcomes> {
  const refunds = await refundsOf(tx, run);
  const cases = await tx.task.findMany({
    where: { conversationId: run.conversationId, runId: run.id },
    orderBy: { openedAt: "asc" },
    take: MAX_ROWS,
  });
  const entries = await tx.auditEntry.findMany({
    where: { subjectId: { in: [run.id, ...refunds.map(({ id }) => id)] } },
    omit: { words: true },
    orderBy: { seq: "asc" },
  });
  const staffIds = [
    ...refunds.map((refund) => refund.decidedById),
    ...cases.map((each) => each.closedById),
  ].flatMap((id) => id ?? []);
  const staff = await tx.staff.findMany({
    where: { id: { in: staffIds } },
    select: { id: true, name: true },
  });
  const nameOf = (staffId: string | null): string | null =>
    staff.find(({ id }) => id === staffId)?.name ?? null;
  return {
    refunds: refunds.map(
      ({
        id,
        orderId,
        reason,
        status,
        statusDetail,
        provider,
        providerReference,
        currency,
        ...refund
      }) => {
        const paidMinor = sum(refund.ledger.map((entry) => entry.amountMinor));
        return {
          ...{ id, orderId, reason, status, statusDetail, provider, providerReference },
          settledAs: refund.settledAs,
          lapsed: refund.lapsed,
          amount: displayMinor(refund.amountMinor, currency),
          proposed:
            refund.proposedMinor === refund.amountMinor
              ? null
              : displayMinor(refund.proposedMinor, currency),
          paid: paidMinor > 0n ? displayMinor(paidMinor, currency) : null,
          repeat: refund.runId !== run.id,
          decider: nameOf(refund.decidedById),
          events: entries
            .filter(
              ({ subjectId, action }) => subjectId === id || action === "message.sent_for_customer",
            )
            .map(refundEvent),
        };
      },
    ),
    // A refund tells its own story, so its cases show only while someone must act on them.
    cases: cases
      .filter((each) => !each.refundId || !each.closedAt)
      .map(({ id, kind, summary, outcome, closedAt, closedById }) => ({
        ...{ id, kind, summary, outcome },
        closedAt: closedAt?.toISOString() ?? null,
        closer: nameOf(closedById),
      })),
  };
}
