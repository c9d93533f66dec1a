import { ok } from "@/lib/domain/result";
import { orderChoices } from "@/lib/views/inbox/order-choices";
import { staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", async ({ desk, id }) =>
  ok(await orderChoices(desk.db, id)),
);
