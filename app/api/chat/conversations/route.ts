import { pageQuery } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { conversationsOfCustomer } from "@/lib/views/chat/customer-lists";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, reader }) => {
  const query = readQuery(request, pageQuery);
  return query.ok
    ? ok(await conversationsOfCustomer(desk.db, customer.id, query.value, reader))
    : query;
});
