import { ok } from "@/lib/domain/result";
import { chatReasons, reasonsQuery } from "@/lib/views/chat/reasons";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, reader }) => {
  const query = readQuery(request, reasonsQuery);
  return query.ok ? ok(await chatReasons(desk.db, customer.id, query.value, reader)) : query;
});
