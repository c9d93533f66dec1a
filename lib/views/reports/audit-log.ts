import type { Tx } from "@/lib/db/types";
import type { Page } from "@/lib/domain/page";
import { PAGE_ROWS, timelinePage } from "@/lib/domain/timeline";
import { type AuditQuery, type AuditRow, searchAudit } from "./audit-search";

const MAX_STAFF_CHOICES = 500;
const EXPORT_BATCH_ROWS = 1000;

/** `subjectName` is set when the entry is about a member of staff. */
export type NamedAuditRow = AuditRow & { subjectName?: string };

export async function auditPage(tx: Tx, query: AuditQuery): Promise<Page<NamedAuditRow>> {
  const entries = await searchAudit(tx, query, PAGE_ROWS + 1);
  const staff = await tx.staff.findMany({
    where: { id: { in: entries.map(({ subjectId }) => subjectId) } },
    select: { id: true, name: true },
  });
  return timelinePage(
    entries,
    (entry) => [entry.at, entry.seq],
    (entry) => ({ ...entry, subjectName: staff.find(({ id }) => id === entry.subjectId)?.name }),
  );
}

export async function auditChoices(
  tx: Tx,
): Promise<{ actions: string[]; staff: { id: string; name: string }[] }> {
  // Hops through the index from one action to the next, where DISTINCT would read every entry.
  const actions = await tx.$queryRaw<{ action: string }[]>`
    WITH RECURSIVE found (action) AS (
      SELECT min(action) FROM "AuditEntry"
      UNION ALL
      SELECT (SELECT min(action) FROM "AuditEntry" WHERE action > found.action) FROM found
      WHERE found.action IS NOT NULL)
    SELECT action FROM found WHERE action IS NOT NULL`;
  return {
    actions: actions.map(({ action }) => action),
    staff: await tx.staff.findMany({
      select: { id: true, name: true },
      orderBy: { name: "asc" },
      take: MAX_STAFF_CHOICES,
    }),
  };
}

export const AUDIT_CSV_HEADER = [
  "seq",
  "at",
  "actor_kind",
  "actor_id",
  "actor_name",
  "action",
  "subject_id",
  "detail",
];

/** Every entry that matches, newest first, a batch at a time. */
export async function* auditCsvRows(tx: Tx, query: AuditQuery): AsyncGenerator<string[]> {
  let entries = await searchAudit(tx, query, EXPORT_BATCH_ROWS);
  for (let last = entries.at(-1); last; last = entries.at(-1)) {
    for (const { seq, at, actorKind, actorId, actorName, action, subjectId, detail } of entries) {
      yield [
        String(seq),
        at.toISOString(),
        actorKind,
        actorId ?? "",
        actorName,
        action,
        subjectId,
        JSON.stringify(detail),
      ];
    }
    entries = await searchAudit(
      tx,
      { ...query, cursor: { at: last.at, key: last.seq } },
      EXPORT_BATCH_ROWS,
    );
  }
}
