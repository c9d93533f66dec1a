import { trace, traceQuery } from "@/lib/views/runs/trace";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, request, id }) => {
  const query = readQuery(request, traceQuery);
  return query.ok ? trace(desk.db, id, query.value, desk.clock.now()) : query;
});
