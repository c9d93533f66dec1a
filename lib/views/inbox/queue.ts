import { z } from "zod";
import type { Case, CaseKind, Task, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { dayIn } from "@/lib/domain/days";
import { id, pageQuery } from "@/lib/domain/input/fields";
import { type Page, toPage } from "@/lib/domain/page";
import { isOverdue } from "@/lib/support/cases/overdue";
import { casesBehind, readFigureSearch } from "../reports/figure-cases";
import { titleOf } from "./case-title";
import { openCases } from "./open-cases";
import { matching } from "./search";
import { VIEWS } from "./views";

/** A search looks at every case, open or closed, whatever the view. */
export const queueQuery = pageQuery.extend({
  view: z.enum(VIEWS).default("waiting"),
  q: id.optional(),
});

type QueueQuery = z.infer<typeof queueQuery>;
type Listed = Case & { needsManager?: boolean; listedAt?: Date };

export interface QueueRow {
  id: string;
  kind: CaseKind;
  refundId: string | null;
  orderId: string | null;
  customer: string;
  summary: string;
  title: string;
  verdict: "due" | "check" | null;
  /**
   * When it, or the task that a filter asks for, was opened; in Done, when it was closed. With `id`,
   * it gives the list's order.
   */
  at: string;
  /** An open case's legal deadline, as the shop's day. Those that have one come first. */
  repayBy: string | null;
  outcome: string | null;
  assignee: string | null;
  aside: boolean;
  overdue: boolean;
  held: boolean;
  needsManager: boolean;
  awaitsSecond: boolean;
  /** False when it is somebody else's to decide, so that moving on passes over it. */
  forMe: boolean;
}

async function listed(
  tx: Tx,
  staff: StaffActor,
  settings: Settings,
  { view, q, cursor, limit }: QueueQuery,
): Promise<Listed[]> {
  const after = cursor ? await tx.case.findUnique({ where: { id: cursor } }) : null;
  const take = limit + 1;
  const figure = q && readFigureSearch(q);
  if (figure) return casesBehind(tx, figure, after, take);
  if (!q && view !== "done") return openCases(tx, { view, staff, settings, after, take });
  const time = q ? "openedAt" : "closedAt";
  const wanted = q ? await matching(tx, q) : { closedAt: { not: null } };
  const earlier = after?.[time]
    ? { [time]: { lte: after[time] }, NOT: { [time]: after[time], id: { gte: after.id } } }
    : {};
  return tx.case.findMany({
    where: { AND: [wanted, earlier] },
    orderBy: [{ [time]: "desc" }, { id: "desc" }],
    take,
  });
}

export async function queuePage(
  { db, clock }: Desk,
  staff: StaffActor,
  query: QueueQuery,
): Promise<Page<QueueRow>> {
  const settings = await currentSettings(db);
  const cases = await listed(db, staff, settings, query);
  const among = (
    key: "customerId" | "refundId" | "assigneeId" | "taskId",
  ): { id: { in: string[] } } => ({
    id: { in: cases.flatMap((found) => found[key] ?? []) },
  });
  const [customers, refunds, assignees, tasks] = await Promise.all([
    db.customer.findMany({ where: among("customerId") }),
    db.refund.findMany({
      where: among("refundId"),
      omit: { facts: true, rule: true, customerWords: true },
    }),
    db.staff.findMany({ where: among("assigneeId"), select: { id: true, name: true } }),
    db.task.findMany({ where: among("taskId") }),
  ]);
  return toPage(cases, query, (found): QueueRow => {
    const customer = customers.find((one) => one.id === found.customerId);
    const refund = refunds.find((one) => one.id === found.refundId);
    const pending = found.kind === "refund" && !found.closedAt ? refund : undefined;
    const needsManager = found.needsManager ?? found.escalated;
    const someoneElses =
      (found.assigneeId ?? staff.id) !== staff.id || pending?.firstApproverId === staff.id;
    return {
      id: found.id,
      kind: found.kind,
      refundId: found.refundId,
      orderId: found.orderId,
      customer: customer?.name ?? customer?.email ?? "",
      summary: found.summary,
      title: titleOf(tasks.find((one) => one.id === found.taskId) as Task, refund),
      verdict: pending?.verdict ?? null,
      at: (found.listedAt ?? (query.q ? null : found.closedAt) ?? found.openedAt).toISOString(),
      repayBy: found.closedAt
        ? null
        : found.repayBy && dayIn(found.repayBy, settings.shop.time_zone),
      outcome: found.outcome,
      assignee: assignees.find((one) => one.id === found.assigneeId)?.name ?? null,
      aside: found.asideUntil !== null,
      overdue: isOverdue(found, settings, clock.now()),
      held: found.escalated,
      needsManager,
      awaitsSecond: Boolean(pending?.firstApproverId),
      forMe: !found.closedAt && !someoneElses && (!needsManager || hasRole(staff, "manager")),
    };
  });
}
