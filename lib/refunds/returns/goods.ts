import type { Refund } from "@/lib/db/types";
import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import type { Order } from "@/lib/domain/order";
import { datesOf } from "@/lib/domain/order-dates";
import { type Arrival, type Tally, tallyGoods, type Units, unitsIn } from "@/lib/domain/returns";
import { itemsOf } from "../refund-json";

type WithGoods = Pick<Refund, "items" | "arrivals">;

export function arrivalsOf(refund: Pick<Refund, "arrivals">): Arrival[] {
  return refund.arrivals as Arrival[];
}

export function tallyOf(...refunds: WithGoods[]): Tally[] {
  const goods = refunds.flatMap(itemsOf).filter(({ line_id }) => line_id !== SHIPPING_LINE_ID);
  return tallyGoods(goods, refunds.flatMap(arrivalsOf));
}

/** What staff have seen come back undamaged. The shop's own `returned_at` names no units. */
export function unitsInGoodOrder(refund: WithGoods): Units[] {
  return unitsIn(tallyOf(refund), "goodMilli");
}

/** In whatever state. */
export function unitsBack(refund: WithGoods): Units[] {
  const back = tallyOf(refund).map((line) => ({ ...line, milli: line.milli - line.missingMilli }));
  return unitsIn(back, "milli");
}

/** The shop's own record, which is for the whole order. */
export function isAllBack(order: Order, now: Date, timeZone: string): boolean {
  const { returned } = datesOf(order, timeZone);
  return returned !== null && returned.from <= now;
}
