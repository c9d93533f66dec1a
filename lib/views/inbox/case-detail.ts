import type { Case, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { displayCost } from "@/lib/domain/cost";
import { judge } from "@/lib/domain/judge";
import type { Order } from "@/lib/domain/order";
import { type Fact, reasonName } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { toOrder } from "@/lib/orders/stored-order";
import { factsOf, ruleOf } from "@/lib/refunds/refund-json";
import { NO_SUCH_CASE } from "@/lib/support/cases/lock-case";
import { isOverdue } from "@/lib/support/cases/overdue";
import { caseHistory, type HistoryEntry } from "./case-history";
import { currentCase } from "./case-lookup";
import {
  type CustomerRecords,
  customerRecords,
  type OrderRecords,
  orderRecords,
} from "./case-records";
import { type CaseRefund, caseRefund } from "./case-refund";
import { type Transcript, transcript } from "./case-transcript";

const MAX_NOTES = 3;

interface Grounds {
  /** As people read it. */
  reason: string | null;
  facts: Fact[];
  rule: string | null;
}

/**
 * All that one decision needs. Records, the customer's words and the model's are separate fields,
 * and stay apart on the page.
 */
export interface CaseDetail
  extends Grounds,
    Pick<
      Case,
      "id" | "kind" | "subjectId" | "summary" | "customerWords" | "escalated" | "asideUntil"
    > {
  openedAt: string;
  overdue: boolean;
  closed: { outcome: string; by: string | null; at: string } | null;
  assigneeId: string | null;
  colleagues: { id: string; name: string }[];
  customer: CustomerRecords & { id: string; email: string; name: string | null };
  order: OrderRecords | null;
  /** Free text that came with the order. Anyone may have written it. */
  orderNote: string | null;
  refund: CaseRefund | null;
  conversation: Transcript | null;
  assistantNotes: { id: string; text: string }[];
  run: { id: string; cost: string; estimated: boolean; scripted: boolean } | null;
  draft: { subject: string; body: string; canMail: boolean } | null;
  history: HistoryEntry[];
}

/**
 * A refund keeps the rule that it was judged by. A request that was turned down is judged again by
 * today's.
 */
function groundsOf(
  found: Case,
  refund: Refund | null,
  order: Order | null,
  { policy, shop }: Settings,
  now: Date,
): Grounds {
  if (refund)
    return {
      reason: reasonName(refund),
      facts: factsOf(refund),
      rule: ruleOf(refund)?.text ?? null,
    };
  const rule = policy.rules.find(
    ({ reason }) => reason === (found.request as { reason?: string } | null)?.reason,
  );
  return {
    reason: rule ? reasonName(rule) : null,
    facts:
      rule && order
        ? judge(order, rule, { askedAt: found.openedAt, now, timeZone: shop.time_zone })
        : [],
    rule: rule?.text ?? null,
  };
}

async function modelsPart(
  tx: Tx,
  { conversationId, runId }: Case,
): Promise<Pick<CaseDetail, "assistantNotes" | "run">> {
  const run = runId ? await tx.run.findUnique({ where: { id: runId } }) : null;
  return {
    run: run && {
      id: run.id,
      cost: displayCost(run.costNano, run.currency),
      estimated: run.costEstimated,
      scripted: run.scripted,
    },
    assistantNotes: conversationId
      ? await tx.note.findMany({
          where: { conversationId },
          select: { id: true, text: true },
          orderBy: { createdAt: "desc" },
          take: MAX_NOTES,
        })
      : [],
  };
}

export async function caseDetail(
  { db, clock, mail }: Desk,
  staff: StaffActor,
  caseId: string,
): Promise<Result<CaseDetail>> {
  const found = await currentCase(db, caseId);
  if (!found) return NO_SUCH_CASE;
  const {
    id,
    kind,
    subjectId,
    summary,
    customerWords,
    escalated,
    asideUntil,
    assigneeId,
    closedAt,
  } = found;
  const now = clock.now();
  const [settings, everyone, customer, orderRow, refund, draft] = await Promise.all([
    currentSettings(db),
    db.staff.findMany({
      select: { id: true, name: true, disabled: true },
      orderBy: { name: "asc" },
    }),
    db.customer.findUniqueOrThrow({
      where: { id: found.customerId },
      select: { id: true, email: true, name: true },
    }),
    found.orderId ? db.order.findUnique({ where: { id: found.orderId } }) : null,
    found.refundId ? db.refund.findUnique({ where: { id: found.refundId } }) : null,
    kind === "email" ? db.emailDraft.findUnique({ where: { id: subjectId } }) : null,
  ]);
  const order = orderRow && toOrder(orderRow);
  const conversation = found.conversationId ? await transcript(db, found.conversationId) : null;
  const nameOf = (staffId: string | null): string | null =>
    everyone.find((one) => one.id === staffId)?.name ?? null;
  return ok({
    ...{ id, kind, subjectId, summary, customerWords, escalated, asideUntil, assigneeId },
    ...groundsOf(found, refund, order, settings, now),
    ...(await modelsPart(db, found)),
    openedAt: found.openedAt.toISOString(),
    overdue: isOverdue(found, settings, now),
    closed: closedAt && {
      outcome: found.outcome ?? "closed",
      by: nameOf(found.closedById),
      at: closedAt.toISOString(),
    },
    colleagues: everyone
      .filter((one) => !one.disabled || one.id === assigneeId)
      .map((one) => ({ id: one.id, name: one.name })),
    customer: { ...customer, ...(await customerRecords(db, found, now)) },
    order: order && (await orderRecords(db, order, found)),
    orderNote: order?.notes ?? null,
    refund: refund && order && (await caseRefund(db, refund, order, { staff, settings, nameOf })),
    conversation: conversation?.ok ? conversation.value : null,
    draft: draft && { subject: draft.subject, body: draft.body, canMail: mail !== null },
    history: await caseHistory(db, found),
  });
}
