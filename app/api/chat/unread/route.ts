import { ok } from "@/lib/domain/result";
import { unreadCount } from "@/lib/support/conversations/unread";
import { customerRoute } from "@/lib/web/routes";

export const GET = customerRoute(async ({ desk, customer }) =>
  ok({ count: await unreadCount(desk.db, customer.id) }),
);
