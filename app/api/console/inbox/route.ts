import { ok } from "@/lib/domain/result";
import { queuePage, queueQuery } from "@/lib/views/inbox/queue";
import { readQuery } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, staff, request }) => {
  const query = readQuery(request, queueQuery);
  return query.ok ? ok(await queuePage(desk, staff, query.value)) : query;
});
