import type { Case, CaseKind, Tx } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";
import { limitFor } from "@/lib/domain/money";
import { currentSettings } from "@/lib/settings/read";
import type { Settings } from "@/lib/settings/schema";
import { MAX_COUNT, VIEWS, type View } from "./inbox-views";

export type OpenView = Exclude<View, "done">;
export type ViewCounts = Partial<Record<View, number>>;

const WAITING: CaseKind[] = ["refund", "failed_payout", "handoff", "email", "order_change", "review"];
const EVERY_KIND: CaseKind[] = [...WAITING, "manual_payout", "declined"];

const KINDS: Record<OpenView, CaseKind[]> = {
  waiting: WAITING,
  mine: EVERY_KIND,
  manager: EVERY_KIND,
  handed_over: ["handoff"],
  to_pay: ["manual_payout"],
  failed: ["failed_payout"],
  declined: ["declined"],
  aside: EVERY_KIND,
};

/** The view in which a case that was asked for by its address is shown. */
export function homeView({ kind, closedAt, asideUntil }: Case): View {
  if (closedAt) return "done";
  if (asideUntil) return "aside";
  return kind === "declined" ? "declined" : kind === "manual_payout" ? "to_pay" : "waiting";
}

interface OpenQuery {
  view: OpenView;
  staff: StaffActor;
  settings: Settings;
  after?: Pick<Case, "openedAt" | "id"> | null;
  take: number;
}

function supportLimits({ approval: { support_limit: limits } }: Settings): string {
  return JSON.stringify(Object.fromEntries(Object.keys(limits).map((currency) => [currency, String(limitFor(limits, currency))])));
}

/** Oldest first. Each kind is read from its own stretch of the index, so a pile of one kind does not slow the others. */
export function openCases(tx: Tx, { view, staff, settings, after, take }: OpenQuery): Promise<(Case & { needsManager: boolean })[]> {
  return tx.$queryRaw`
    SELECT found.* FROM unnest(string_to_array(${KINDS[view].join()}, ',')::"CaseKind"[]) AS wanted, LATERAL (
      SELECT * FROM (
        SELECT c.*, c.escalated OR (c.kind = 'refund' AND over_limit(c."refundId", ${supportLimits(settings)}::jsonb)) AS "needsManager"
        FROM "Case" c
        WHERE c."closedAt" IS NULL AND c.kind = wanted
          AND (c."openedAt", c.id) > (${after?.openedAt ?? new Date(0)}::timestamp, ${after?.id ?? ""})
          AND CASE WHEN ${view === "aside"} THEN c."asideUntil" IS NOT NULL ELSE c."asideUntil" IS NULL END
          AND (${view !== "mine"} OR c."assigneeId" = ${staff.id})
          AND (${view !== "manager"} OR wanted = 'refund' OR c.escalated)
      ) AS open
      WHERE ${view !== "manager"} OR "needsManager"
      ORDER BY "openedAt", id LIMIT ${take}
    ) AS found
    ORDER BY "openedAt", id LIMIT ${take}`;
}

export async function viewCounts(tx: Tx, staff: StaffActor): Promise<ViewCounts> {
  const settings = await currentSettings(tx);
  const counts: ViewCounts = {};
  for (const view of VIEWS) {
    if (view !== "done") counts[view] = (await openCases(tx, { view, staff, settings, take: MAX_COUNT })).length;
  }
  return counts;
}
