import type { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";
import { refundJson } from "@/lib/refunds/refund-json";
import { readBody } from "@/lib/web/bodies";
import { type Route, staffRoute } from "@/lib/web/routes";

/** A POST that changes one refund, and answers with the refund as that change left it. */
export function decisionRoute<Schema extends z.ZodType>(
  schema: Schema,
  decide: (desk: Desk, staff: StaffActor, input: z.output<Schema>) => Promise<Result<Refund>>,
): Route {
  return staffRoute("support", async ({ desk, staff, request, id }) => {
    const body = await readBody(request, schema, { refund_id: id });
    const refund = body.ok ? await decide(desk, staff, body.value) : body;
    if (!refund.ok) return refund;
    return ok(
      refundJson({
        ...refund.value,
        customer: await desk.db.customer.findUniqueOrThrow({
          where: { id: refund.value.customerId },
        }),
      }),
    );
  });
}
