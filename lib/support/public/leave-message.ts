import type { z } from "zod";
import { addressKey, noAddress } from "@/lib/access/customer-address";
import { newId } from "@/lib/db/ids";
import { once } from "@/lib/db/once";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { contactInput } from "@/lib/domain/input/public-forms";
import { ok, type Result } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { ensureCustomer } from "@/lib/orders/customers";
import { findNamedOrder, hasPostcode } from "@/lib/orders/named-order";
import { postMessage } from "@/lib/threads/post-message";
import { openStrangerCase } from "@/lib/threads/strangers";
import { tell } from "@/lib/threads/tell";
import { liveCustomer } from "../customers/live-customer";
import { startVisit, tooManyVisits, type Visitor } from "./visit";

type Input = z.infer<typeof contactInput>;

/** With no address given, answers go to the order's if its postcode fits, and else to nobody. */
async function unnamedSender(tx: Tx, input: Input, at: Date): Promise<string> {
  const order = await findNamedOrder(tx, input.order);
  if (order && hasPostcode(order, input.postcode) && (await liveCustomer(tx, order.customerId)).ok)
    return order.customerId;
  const id = newId("cus");
  const email = noAddress(id.toLowerCase());
  await tx.customer.create({ data: { id, email, name: "No address given", createdAt: at } });
  return id;
}

/** From someone who cannot sign in, to staff. It sends no mail, and says nothing of any order. */
export async function leaveMessage(
  desk: Desk,
  input: Input,
  visitor: Visitor,
): Promise<Result<null>> {
  const { request_id: requestId, ...body } = input;
  const { email, order, postcode, message } = body;
  const sender = email ? addressKey(email) : order.replace(/^#\s*/, "").toUpperCase();
  const tooMany = await tooManyVisits(desk, "messages", visitor, sender);
  if (tooMany) return tooMany;
  const at = desk.clock.now();
  const named = email ? await ensureCustomer(desk.db, email, at) : null;
  return desk.db.$transaction((tx) =>
    once(tx, { scope: "contact", requestId, body, at }, async () => {
      const customerId = named?.id ?? (await unnamedSender(tx, input, at));
      const customer = await liveCustomer(tx, customerId);
      if (!customer.ok) return customer;
      const conversationId = await startVisit(tx, {
        customerId,
        locale: visitor.locale,
        namedOrder: order,
        namedPostcode: postcode,
        createdAt: at,
      });
      await postMessage(tx, { conversationId, author: "customer", text: message, createdAt: at });
      const says = [saying("contact.passed_on")];
      await tell(desk, tx, await currentSettings(tx), { customerId, conversationId, says });
      await openStrangerCase(tx, {
        customerId,
        conversationId,
        summary: "A message from someone who could not sign in",
        customerWords: message,
        openedAt: at,
      });
      return ok(null);
    }),
  );
}
