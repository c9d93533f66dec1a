import { z } from "zod";
import { spellingsOf } from "@/lib/access/customer-address";
import { once } from "@/lib/db/once";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { email, freeText, id, items, looseId, text } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { SETTLEMENTS } from "@/lib/domain/returns";
import { noSuchOrder } from "@/lib/orders/stored-order";
import { type RefundJson, refundJson } from "./refund-json";
import { requestRefund } from "./request-refund";

export const submissionInput = z.object({
  customer_email: email,
  order_id: looseId,
  reason: text(40),
  items: items.nullish(),
  additional: z.boolean().nullish(),
  wish: z.enum(SETTLEMENTS).nullish(),
  wish_note: freeText(200).nullish(),
  request_id: id,
});

export interface Submitted {
  refund: RefundJson;
  repeat: boolean;
}

/**
 * A refund that staff, or the shop's systems, ask for in a customer's name. No model; the same
 * guards.
 */
export function submitRefund(
  desk: Desk,
  staff: StaffActor,
  source: "api" | "staff",
  submission: z.infer<typeof submissionInput>,
  { byPerson = false } = {},
): Promise<Result<Submitted>> {
  const { request_id: requestId, ...body } = submission;
  return desk.db.$transaction((tx) =>
    once<Submitted>(tx, { scope: "refund", requestId, body, at: desk.clock.now() }, async () => {
      const customer = await tx.customer.findFirst({
        where: {
          email: { in: spellingsOf(body.customer_email) },
          OR: [
            { orders: { some: { id: body.order_id } } },
            { orderLinks: { some: { orderId: body.order_id } } },
          ],
        },
      });
      if (!customer) return noSuchOrder(body.order_id);
      const requested = await requestRefund(desk, tx, await currentSettings(tx), {
        customerId: customer.id,
        orderId: body.order_id,
        reason: body.reason,
        items: body.items,
        additional: body.additional ?? false,
        wish: body.wish && { kind: body.wish, note: body.wish_note },
        origin: { actor: staff, source, byPerson },
      });
      return requested.ok
        ? ok({
            refund: refundJson({ ...requested.value.refund, customer }),
            repeat: requested.value.repeat,
          })
        : requested;
    }),
  );
}
