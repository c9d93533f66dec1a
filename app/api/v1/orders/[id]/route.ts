import { refuse } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrder } from "@/lib/refunds/record-orders";
import { getOrder } from "@/lib/views/orders/order-json";
import { readJson } from "@/lib/web/bodies";
import { respond, staffRoute } from "@/lib/web/routes";

export const GET = staffRoute("support", ({ desk, id }) => getOrder(desk.db, id));

export const PUT = staffRoute("manager", async ({ desk, staff, request, id }) => {
  const body = await readJson(request);
  const order = body.ok ? parseOrder({ id, ...body.value }) : body;
  if (!order.ok) return order;
  if (order.value.id !== id)
    return refuse(
      "invalid",
      "id_mismatch",
      `id: is "${order.value.id}" in the body, but "${id}" in the address`,
    );
  const recorded = await recordOrder(desk, order.value, { actor: staff });
  return recorded.ok
    ? respond(await getOrder(desk.db, id), recorded.value === "created" ? 201 : 200)
    : recorded;
});
