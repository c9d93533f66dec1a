import type { Refund } from "@/lib/db/types";
import { describeUnits, type OrderLine } from "@/lib/domain/order";
import { itemsOf } from "./refund-json";

/** What a refund is for, in words. Only the order's lines know which items are hours. */
export function unitsOf(refund: Pick<Refund, "items">, lines: OrderLine[]): string[] {
  const units = new Map(lines.map(({ id, unit }) => [id, unit]));
  return itemsOf(refund).map(({ line_id, name, quantity }) => describeUnits({ name, unit: units.get(line_id) }, quantity));
}
