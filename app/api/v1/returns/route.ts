import { ok } from "@/lib/domain/result";
import { listReturns, returnsQuery } from "@/lib/views/money/returns";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, returnsQuery);
  return query.ok ? ok(await listReturns(desk, query.value)) : query;
});
