import { pageQuery } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { refundCard } from "@/lib/views/chat/cards";
import { refundsOfCustomer } from "@/lib/views/chat/customer-lists";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, reader }) => {
  const query = readQuery(request, pageQuery);
  return query.ok
    ? ok(
        await refundsOfCustomer(desk.db, customer.id, query.value, (refund) =>
          refundCard(refund, reader),
        ),
      )
    : query;
});
