import { pageQuery } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { refundCards } from "@/lib/views/chat/cards";
import { refundsOfCustomer } from "@/lib/views/chat/customer-lists";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, reader }) => {
  const query = readQuery(request, pageQuery);
  if (!query.ok) return query;
  const page = await refundsOfCustomer(desk.db, customer.id, query.value, (refund) => refund);
  return ok({ ...page, data: await refundCards(desk.db, page.data, desk.clock.now(), reader) });
});
