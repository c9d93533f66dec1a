import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { id } from "@/lib/domain/input/fields";
import { rulesOf, rulesOnOffer } from "@/lib/domain/rights";
import { reasonSaid, ruleSaid } from "@/lib/domain/rule-wording";
import type { Reader } from "@/lib/domain/saying";
import { speak } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";

export const reasonsQuery = z.object({ order: id.optional() });

export interface ChatReason {
  reason: string;
  name: string;
  text: string;
}

/** What the form offers. An order that is not theirs to ask about changes nothing in the list. */
export async function chatReasons(
  tx: Tx,
  customerId: string,
  query: z.infer<typeof reasonsQuery>,
  reader: Reader,
): Promise<ChatReason[]> {
  const settings = await currentSettings(tx);
  const order = query.order && (await tx.order.findUnique({ where: { id: query.order } }));
  const isTheirs = order && (await mayAskAbout(tx, order, customerId));
  return (isTheirs ? rulesOnOffer(settings, order) : rulesOf(settings)).map((rule) => ({
    reason: rule.reason,
    name: speak(reasonSaid(rule), reader),
    text: speak(ruleSaid(rule), reader),
  }));
}
