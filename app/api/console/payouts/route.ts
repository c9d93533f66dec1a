import { ok } from "@/lib/domain/result";
import { listPayouts, payoutsQuery } from "@/lib/views/money/payouts";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request }) => {
  const query = readQuery(request, payoutsQuery);
  return query.ok ? ok(await listPayouts(desk, query.value)) : query;
});
