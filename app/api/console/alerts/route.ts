import { ok } from "@/lib/domain/result";
import { alertsQuery, listAlerts } from "@/lib/views/reports/alerts";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, alertsQuery);
  return query.ok ? ok(await listAlerts(desk.db, query.value)) : query;
});
