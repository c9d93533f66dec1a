import { ok } from "@/lib/domain/result";
import { listRuns, runsQuery } from "@/lib/views/runs/run-json";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("manager", async ({ desk, request }) => {
  const query = readQuery(request, runsQuery);
  return query.ok ? ok(await listRuns(desk.db, query.value)) : query;
});
