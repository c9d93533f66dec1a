import type { z } from "zod";
import { once } from "@/lib/db/once";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import type { firstMessageInput } from "@/lib/domain/input/support-tools";
import { must, ok, type Result } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { noSuchOrder } from "@/lib/orders/stored-order";
import { liveCustomer } from "../customers/live-customer";
import { ownConversation } from "./own-conversation";
import { type Written, writeToCustomer } from "./staff-message";

/** Starts a conversation. Many need no answer, so it becomes a case only when one comes. */
export function writeFirst(
  desk: Desk,
  staff: StaffActor,
  { request_id: requestId, ...body }: z.infer<typeof firstMessageInput>,
): Promise<Result<Written>> {
  const { customer_id: customerId, order_id: orderId, text } = body;
  const at = desk.clock.now();
  return desk.db.$transaction((tx) =>
    once(tx, { scope: `write-first:${staff.id}`, requestId, body, at }, async () => {
      const customer = await liveCustomer(tx, customerId);
      if (!customer.ok) return customer;
      if (orderId) {
        const order = await tx.order.findUnique({ where: { id: orderId } });
        if (!order || !(await mayAskAbout(tx, order, customerId))) return noSuchOrder(orderId);
      }
      const title = orderId ? saying("title.order", { order: orderId }) : saying("title.staff");
      const { id } = must(
        await ownConversation(tx, { customerId, conversationId: null, title }, at),
      );
      const conversation = await tx.conversation.update({
        where: { id },
        data: { awaitsAnswer: true, answerForId: staff.id, aboutOrderId: orderId },
      });
      return ok(await writeToCustomer(desk, tx, staff, conversation, { text }));
    }),
  );
}
