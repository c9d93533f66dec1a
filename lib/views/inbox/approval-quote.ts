import { z } from "zod";
import type { Refund, Tx } from "@/lib/db/types";
import type { Item } from "@/lib/domain/assess";
import { id } from "@/lib/domain/input/fields";
import { someItems } from "@/lib/domain/input/returns";
import { type Money, toMoney } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { Deduction } from "@/lib/domain/returns";
import { toOrder } from "@/lib/orders/stored-order";
import { deductionsByRule } from "@/lib/refunds/returns/deductions";
import { planSplit } from "@/lib/refunds/returns/split-refund";

export const approvalQuoteInput = z.object({ refund_id: id, items: someItems.nullish() });

/** What some of a waiting refund's items come to, and what the rule would take off that. */
export interface ApprovalQuote {
  amount: Money;
  byRule: Deduction[];
}

export async function quotePart(
  tx: Tx,
  order: Order,
  refund: Refund,
  items?: Item[] | null,
): Promise<Result<ApprovalQuote>> {
  const split = await planSplit(tx, order, refund, items);
  if (!split.ok) return split;
  const { part } = split.value;
  const amount = toMoney(part.amountMinor, part.currency);
  return ok({ amount, byRule: await deductionsByRule(tx, order, part) });
}

export async function quoteApproval(
  tx: Tx,
  { refund_id, items }: z.infer<typeof approvalQuoteInput>,
): Promise<Result<ApprovalQuote>> {
  const where = { id: refund_id, status: "pending" } as const;
  const found = await tx.refund.findFirst({ where, include: { order: true } });
  if (!found) return refuse("conflict", "already_decided", "This refund no longer waits.");
  const { order, ...refund } = found;
  return quotePart(tx, toOrder(order), refund, items);
}
