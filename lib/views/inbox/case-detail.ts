import type { Case, Refund, Task, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { displayCost } from "@/lib/domain/cost";
import { judge } from "@/lib/domain/judge";
import type { Order } from "@/lib/domain/order";
import { type Fact, reasonName } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { ruleFor } from "@/lib/domain/rights";
import { toOrder } from "@/lib/orders/stored-order";
import { factsOf, ruleOf } from "@/lib/refunds/refund-json";
import { type Hold, holdOn } from "@/lib/support/cases/holds";
import { findCase, NO_SUCH_CASE } from "@/lib/support/cases/lock-case";
import { isOverdue } from "@/lib/support/cases/overdue";
import {
  type CustomerRecords,
  customerRecords,
  type OrderRecords,
  orderRecords,
} from "./case-records";
import { type CaseRefund, caseRefund } from "./case-refund";
import { type CaseReturn, caseReturn } from "./case-return";
import { type CaseRights, caseRights } from "./case-rights";
import { caseTimeline, type Timeline } from "./case-timeline";
import { titleOf } from "./case-title";
import { type Undelivered, undeliveredMail } from "./mail";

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
    Timeline,
    Pick<Case, "id" | "version" | "asideUntil">,
    Pick<Task, "kind" | "subjectId" | "summary" | "customerWords"> {
  /** The task on screen, and the others that are open. */
  taskId: string;
  otherTasks: (Pick<Task, "id" | "kind"> & { title: string })[];
  title: string;
  hold: Hold | null;
  rights: CaseRights;
  /** When the customer first asked for what is on screen. */
  askedAt: string;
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
  parcel: CaseReturn | null;
  assistantNotes: { id: string; text: string }[];
  run: { id: string; cost: string; estimated: boolean; scripted: boolean } | null;
  /** The latest mail to the customer that did not arrive, in this case's time or thread. */
  undelivered: Undelivered | null;
  draft: { subject: string; body: string; canMail: boolean } | null;
}

/**
 * A refund keeps the rule that it was judged by. A request that was turned down is judged again by
 * today's.
 */
function groundsOf(
  found: Task,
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
  const reason = (found.request as { reason?: string } | null)?.reason;
  const rule = order && reason ? ruleFor({ policy, shop }, order, reason) : undefined;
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
  { conversationId, runId }: Task,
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

async function lostInCase(tx: Tx, found: Case): Promise<Undelivered | null> {
  const isThisCases = ({ at, conversationId }: Undelivered): boolean =>
    new Date(at) >= found.createdAt || (conversationId ?? false) === found.conversationId;
  return (await undeliveredMail(tx, found.customerId)).find(isThisCases) ?? null;
}

/** With `taskId`, it shows that task while it is open, in place of the most pressing. */
export async function caseDetail(
  desk: Desk,
  staff: StaffActor,
  caseId: string,
  taskId?: string | null,
): Promise<Result<CaseDetail>> {
  const { db, clock, mail } = desk;
  const found = await findCase(db, caseId);
  if (!found) return NO_SUCH_CASE;
  const { id, version, asideUntil, assigneeId, closedAt, orderId } = found;
  const tasks = await db.task.findMany({ where: { caseId: id }, orderBy: { id: "asc" } });
  const open = tasks.filter((one) => !one.closedAt);
  const task = (open.find((one) => one.id === taskId) ??
    tasks.find((one) => one.id === found.taskId)) as Task;
  const { kind, subjectId, summary, customerWords } = task;
  const now = clock.now();
  const [settings, everyone, customer, orderRow, refunds, draft, hold] = await Promise.all([
    currentSettings(db),
    db.staff.findMany({
      select: { id: true, name: true, disabled: true },
      orderBy: { name: "asc" },
    }),
    db.customer.findUniqueOrThrow({
      where: { id: found.customerId },
      select: { id: true, email: true, name: true },
    }),
    orderId ? db.order.findUnique({ where: { id: orderId } }) : null,
    db.refund.findMany({ where: { id: { in: tasks.flatMap(({ refundId }) => refundId ?? []) } } }),
    kind === "email" ? db.emailDraft.findUnique({ where: { id: subjectId } }) : null,
    holdOn(db, found),
  ]);
  const order = orderRow && toOrder(orderRow);
  const refundOf = ({ refundId }: Task): Refund | null =>
    refunds.find((one) => one.id === refundId) ?? null;
  const refund = refundOf(task);
  const nameOf = (staffId: string | null): string | null =>
    everyone.find((one) => one.id === staffId)?.name ?? null;
  return ok({
    ...{ id, version, kind, subjectId, summary, customerWords, asideUntil, assigneeId, hold },
    ...groundsOf(task, refund, order, settings, now),
    ...(await modelsPart(db, task)),
    ...(await caseTimeline(db, found, tasks, nameOf)),
    rights: await caseRights(db, found, order, settings),
    taskId: task.id,
    title: titleOf(task, refund),
    otherTasks: open
      .filter((one) => one !== task)
      .map((one) => ({ id: one.id, kind: one.kind, title: titleOf(one, refundOf(one)) })),
    askedAt: (tasks.find((one) => one.subjectId === subjectId) ?? task).openedAt.toISOString(),
    openedAt: found.createdAt.toISOString(),
    overdue: isOverdue(found, settings, now),
    closed: closedAt && {
      outcome: found.outcome ?? "closed",
      by: nameOf(found.closedById),
      at: closedAt.toISOString(),
    },
    colleagues: everyone
      .filter((one) => !one.disabled || one.id === assigneeId)
      .map((one) => ({ id: one.id, name: one.name })),
    customer: { ...customer, ...(await customerRecords(db, { ...task, orderId }, now)) },
    order: order && (await orderRecords(db, order, task)),
    orderNote: order?.notes ?? null,
    refund: refund && order && (await caseRefund(db, refund, order, { staff, settings, nameOf })),
    undelivered: mail && (await lostInCase(db, found)),
    parcel: refund && (await caseReturn(desk, db, settings, refund)),
    draft: draft && { subject: draft.subject, body: draft.body, canMail: mail !== null },
  });
}
