import type { Refund } from "@/lib/db/types";
import { describeUnits } from "@/lib/domain/order";
import { itemsOf } from "@/lib/refunds/refund-json";

/** What a refund is for, in words. */
export function unitsOf(refund: Pick<Refund, "items">): string[] {
  return itemsOf(refund).map((item) => describeUnits(item, item.quantity));
}
