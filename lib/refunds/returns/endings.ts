import type { Refund } from "@/lib/db/types";
import { amountSaid, type Saying, saying } from "@/lib/domain/saying";

/**
 * Why a refund is `withdrawn`, where that word would mislead its customer: it was settled another
 * way, or its return lapsed. Empty for any other.
 */
export function endingSaid(refund: Refund): Saying[] {
  const { orderId: order, settledAs, settlementReference: reference } = refund;
  if (refund.lapsed) return [saying("return.lapsed_refund", { order })];
  if (!settledAs) return [];
  const amount = amountSaid(refund.amountMinor, refund.currency);
  if (!refund.settledAt) return [saying("settled.credit_on_its_way", { order, amount })];
  return [
    saying(`settled.${settledAs}`, { order, amount }),
    ...(reference ? [saying("settled.reference", { reference })] : []),
  ];
}
