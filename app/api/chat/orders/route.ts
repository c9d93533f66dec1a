import { ok } from "@/lib/domain/result";
import { chatOrders, chatOrdersQuery } from "@/lib/views/chat/orders";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, reader }) => {
  const query = readQuery(request, chatOrdersQuery);
  return query.ok ? ok(await chatOrders(desk.db, customer.id, query.value, reader)) : query;
});
