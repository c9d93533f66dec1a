import type { z } from "zod";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { quoteInput } from "@/lib/domain/input/start-refund";
import { displayMinor, type Money, toMoney } from "@/lib/domain/money";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { noSuchOrder, toOrder } from "@/lib/orders/stored-order";
import { weighRequest } from "./weigh-request";

export function alreadyStarted({ amountMinor, currency, status }: Refund): Refusal {
  const amount = displayMinor(amountMinor, currency);
  const message = `A refund of ${amount} for this is already ${status}, so nothing new was started.`;
  return refuse("conflict", "repeat", message);
}

/** What a rule would give for these items now, or why it would give nothing. Writes nothing. */
export async function quoteRefund(
  desk: Desk,
  tx: Tx,
  orderId: string,
  ask: z.infer<typeof quoteInput>,
): Promise<Result<Money>> {
  const row = await tx.order.findUnique({ where: { id: orderId } });
  if (!row) return noSuchOrder(orderId);
  const settings = await currentSettings(tx);
  const weighed = await weighRequest(desk, tx, settings, toOrder(row), ask);
  if (!weighed) return refuse("invalid", "no_rule", "No rule covers that reason.");
  const { assessment } = weighed;
  if (assessment.kind === "refused") return assessment.refusal;
  if (assessment.kind === "new") return ok(toMoney(assessment.amountMinor, row.currency));
  return alreadyStarted(await tx.refund.findUniqueOrThrow({ where: { id: assessment.refundId } }));
}
