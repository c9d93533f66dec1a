import type { Case, CaseKind, Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { limitFor } from "@/lib/domain/money";
import { MAX_COUNT, VIEWS, type View } from "./views";

export type OpenView = Exclude<View, "done">;
export type ViewCounts = Partial<Record<View, number>>;

const WAITING: CaseKind[] = [
  "refund",
  "failed_payout",
  "handoff",
  "email",
  "order_change",
  "review",
];

const NEEDING_MANAGER: CaseKind[] = [...WAITING, "manual_payout", "declined"];

const TASK_KINDS = {
  handed_over: "handoff",
  to_pay: "manual_payout",
  failed: "failed_payout",
  declined: "declined",
} as const;

/** The view in which a case that was asked for by its address is shown. */
export function homeView({ kind, closedAt, asideUntil }: Case): View {
  if (closedAt) return "done";
  if (asideUntil) return "aside";
  return kind === "declined" ? "declined" : kind === "manual_payout" ? "to_pay" : "waiting";
}

type OpenCase = Case & { needsManager: boolean; listedAt?: Date };

interface OpenQuery {
  view: OpenView;
  staff: StaffActor;
  settings: Settings;
  after?: Pick<Case, "repayBy" | "openedAt" | "id"> | null;
  take: number;
}

function supportLimits({ approval: { support_limit: limits } }: Settings): string {
  return JSON.stringify(
    Object.fromEntries(
      Object.keys(limits).map((currency) => [currency, String(limitFor(limits, currency))]),
    ),
  );
}

/**
 * Each kind is read from its own stretch of the index, so a pile of one kind does not slow the
 * others. With `=` in place of `BETWEEN`, the planner may walk all open cases by age instead.
 * An order whose refunds and credit are within the limit is not over it, which spares most calls of
 * `over_limit`.
 */
function ofKinds(
  tx: Tx,
  kinds: CaseKind[],
  { view, settings, after, take }: OpenQuery,
): Promise<OpenCase[]> {
  return tx.$queryRaw`
    SELECT found.* FROM unnest(string_to_array(${kinds.join()}, ',')::"CaseKind"[]) AS wanted,
      LATERAL (
      SELECT * FROM (
        SELECT c.*, c.escalated OR (c.kind = 'refund'
          AND (SELECT "deskMinor" + "creditMinor" > coalesce((${supportLimits(settings)}::jsonb ->> currency)::bigint, -1) FROM "Order" WHERE id = c."orderId")
          AND over_limit(c."refundId", ${supportLimits(settings)}::jsonb)) AS "needsManager"
        FROM "Case" c
        WHERE c."closedAt" IS NULL AND c."asideUntil" IS NULL AND c.kind BETWEEN wanted AND wanted
          AND c."repayBy" IS NULL
          AND (c.kind, c."openedAt", c.id) > (wanted, ${after?.openedAt ?? new Date(0)}::timestamp,
            ${after?.id ?? ""})
          AND (${view !== "manager"} OR wanted = 'refund' OR c.escalated)
      ) AS open
      WHERE ${view !== "manager"} OR "needsManager"
      ORDER BY kind, "openedAt", id LIMIT ${take}
    ) AS found
    ORDER BY "openedAt", id LIMIT ${take}`;
}

/** Each case once, in the place of its oldest open task of this kind, however pressing that is. */
async function withTask(
  tx: Tx,
  kind: CaseKind,
  { settings, after, take }: OpenQuery,
): Promise<OpenCase[]> {
  const last =
    after &&
    (await tx.task.findFirst({
      where: { caseId: after.id, kind },
      orderBy: [{ closedAt: { sort: "desc", nulls: "first" } }, { openedAt: "asc" }],
    }));
  return tx.$queryRaw`
    SELECT c.*, t."openedAt" AS "listedAt", c.escalated OR (c.kind = 'refund'
      AND over_limit(c."refundId", ${supportLimits(settings)}::jsonb)) AS "needsManager"
    FROM "Task" t, LATERAL (
      SELECT * FROM "Case" WHERE id = t."caseId" AND "asideUntil" IS NULL AND "repayBy" IS NULL
        AND t.id = (
        SELECT id FROM "Task" WHERE "caseId" = t."caseId" AND kind::text = t.kind::text
        ORDER BY "closedAt" IS NOT NULL, "openedAt", id LIMIT 1)
      OFFSET 0) AS c
    WHERE t."closedAt" IS NULL AND t.kind <= ${kind}::"CaseKind"
      AND (t.kind, t."openedAt", t."caseId") > (${kind}::"CaseKind",
        ${last?.openedAt ?? new Date(0)}::timestamp, ${after?.id ?? ""})
    ORDER BY t.kind, t."openedAt", t."caseId" LIMIT ${take}`;
}

/** Picked out before they are sorted, so that the rest of the backlog is never read. */
function mineOrAside(
  tx: Tx,
  { view, staff, settings, after, take }: OpenQuery,
): Promise<OpenCase[]> {
  return tx.$queryRaw`
    WITH picked AS MATERIALIZED (
      SELECT * FROM "Case" WHERE ${view === "mine"} AND "closedAt" IS NULL AND "asideUntil" IS NULL
        AND "assigneeId" = ${staff.id}
      UNION ALL
      SELECT * FROM "Case" WHERE ${view === "aside"} AND "closedAt" IS NULL
        AND "asideUntil" IS NOT NULL)
    SELECT *, escalated OR (kind = 'refund'
      AND over_limit("refundId", ${supportLimits(settings)}::jsonb)) AS "needsManager"
    FROM picked WHERE "repayBy" IS NULL AND ("openedAt", id) > (${after?.openedAt ?? new Date(0)}::timestamp,
      ${after?.id ?? ""})
    ORDER BY "openedAt", id LIMIT ${take}`;
}

/** The cases of a view that the law gives a deadline, nearest first. */
function byDeadline(
  tx: Tx,
  { view, staff, settings, after, take }: OpenQuery,
): Promise<OpenCase[]> {
  const kinds = view === "waiting" ? WAITING : NEEDING_MANAGER;
  const taskKind = TASK_KINDS[view as keyof typeof TASK_KINDS] ?? null;
  return tx.$queryRaw`
    SELECT * FROM (
      SELECT *, escalated OR (kind = 'refund'
        AND over_limit("refundId", ${supportLimits(settings)}::jsonb)) AS "needsManager"
      FROM "Case" WHERE "closedAt" IS NULL AND "repayBy" IS NOT NULL) AS c
    WHERE ("asideUntil" IS NOT NULL) = ${view === "aside"}
      AND kind::text = ANY(string_to_array(${kinds.join()}, ','))
      AND (${view !== "mine"} OR "assigneeId" = ${staff.id})
      AND (${view !== "manager"} OR "needsManager")
      AND (${taskKind}::text IS NULL OR EXISTS (SELECT FROM "Task"
        WHERE "caseId" = c.id AND kind::text = ${taskKind} AND "closedAt" IS NULL))
      AND ("repayBy", "openedAt", id) > (${after?.repayBy ?? new Date(0)}::timestamp,
        ${after?.openedAt ?? new Date(0)}::timestamp, ${after?.id ?? ""})
    ORDER BY "repayBy", "openedAt", id LIMIT ${take}`;
}

function byAge(tx: Tx, query: OpenQuery): Promise<OpenCase[]> {
  const { view } = query;
  if (view === "mine" || view === "aside") return mineOrAside(tx, query);
  if (view === "waiting") return ofKinds(tx, WAITING, query);
  if (view === "manager") return ofKinds(tx, NEEDING_MANAGER, query);
  return withTask(tx, TASK_KINDS[view], query);
}

/** Those with a deadline, then the rest, oldest first. */
export async function openCases(tx: Tx, query: OpenQuery): Promise<OpenCase[]> {
  if (query.after && !query.after.repayBy) return byAge(tx, query);
  const urgent = await byDeadline(tx, query);
  const take = query.take - urgent.length;
  return take > 0 ? [...urgent, ...(await byAge(tx, { ...query, after: null, take }))] : urgent;
}

export async function viewCounts(tx: Tx, staff: StaffActor): Promise<ViewCounts> {
  const settings = await currentSettings(tx);
  const counts: ViewCounts = {};
  for (const view of VIEWS) {
    if (view !== "done")
      counts[view] = (await openCases(tx, { view, staff, settings, take: MAX_COUNT })).length;
  }
  return counts;
}
