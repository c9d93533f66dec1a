import { ok } from "@/lib/domain/result";
import { casesQuery, listCases } from "@/lib/views/inbox/case-json";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, casesQuery);
  return query.ok ? ok(await listCases(desk.db, query.value)) : query;
});
