import { chatThread, threadQuery } from "@/lib/views/chat/thread";
import { readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer, request, id, reader }) => {
  const query = readQuery(request, threadQuery);
  return query.ok
    ? chatThread(
        desk.db,
        { customerId: customer.id, conversationId: id, ...query.value },
        desk.clock.now(),
        reader.locale,
      )
    : query;
});
