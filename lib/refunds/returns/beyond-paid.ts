import type { Refund, Tx } from "@/lib/db/types";
import { max, sum } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { type Refusal, refuse } from "@/lib/domain/result";

/**
 * Store credit holds none of the order's money, so goodwill could come on top of it. Refunds made
 * outside are left out, as credit that staff issued in the shop shows among them too.
 */
export async function beyondPaid(
  tx: Tx,
  order: Order,
  refund: Refund,
  amountMinor: bigint,
): Promise<Refusal | null> {
  if (refund.apart) return null;
  const given = await tx.refund.findMany({
    select: { amountMinor: true, settledAs: true },
    where: {
      orderId: order.id,
      apart: false,
      OR: [
        { status: { in: ["approved", "paying", "unknown", "paid"] } },
        { settledAs: "store_credit" },
      ],
    },
  });
  const creditMinor = sum(given.flatMap((one) => (one.settledAs ? one.amountMinor : [])));
  const leftMinor = max(0n, order.paidMinor - sum(given.map((one) => one.amountMinor)));
  if (creditMinor === 0n || amountMinor <= leftMinor) return null;
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  return refuse(
    "conflict",
    "money_taken",
    `Only ${show(leftMinor)} of order ${order.id} is left to give back, as ${show(creditMinor)} of it was settled as store credit.`,
  );
}
