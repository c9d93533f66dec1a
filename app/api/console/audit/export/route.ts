import { utcDay } from "@/lib/domain/clock";
import { AUDIT_CSV_HEADER, auditCsvRows } from "@/lib/views/reports/audit-log";
import { auditQuery } from "@/lib/views/reports/audit-search";
import { readQuery } from "@/lib/web/bodies";
import { csvResponse } from "@/lib/web/csv";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, auditQuery);
  return query.ok
    ? csvResponse(
        `audit-${utcDay(desk.clock.now())}.csv`,
        AUDIT_CSV_HEADER,
        auditCsvRows(desk.db, query.value),
      )
    : query;
});
