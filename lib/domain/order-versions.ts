import { DAY_MS, later } from "./clock";
import type { ShopFacts } from "./order";
import { isSameState, type Order, type OrderState, statusWord } from "./order";

const PROGRESS = ["placed", "shipped", "dispatched", "delivered"];

/** By the source's own clock. Null when that cannot tell. */
export function isOlder(incoming: ShopFacts, stored: Order, now: Date): boolean | null {
  // A time far in the future is a mistake, and would shut out every true version.
  if (!incoming.sourceAt || !stored.sourceAt || stored.sourceAt > later(now, DAY_MS)) return null;
  return incoming.sourceAt < stored.sourceAt;
}

/** Orders move one way, so a version that has got less far was most likely made earlier. */
export function looksOlder(incoming: ShopFacts, stored: Order): boolean {
  const { status } = stored.shopState ?? stored;
  if (incoming.status === "cancelled") return false;
  if (status === "cancelled") return incoming.status === "placed";
  // An order stored before dispatch was told from delivery has the one's time as the other's.
  const isSameDispatch = incoming.shippedAt?.getTime() === (stored.deliveredAt?.getTime() ?? 0);
  if (incoming.known.dispatchOnly && isSameDispatch) return false;
  const step =
    PROGRESS.indexOf(statusWord(incoming)) - PROGRESS.indexOf(statusWord({ ...stored, status }));
  // A payment that was in doubt may turn out never to have been made.
  const wasPaid =
    stored.paidMinor > 0n && !stored.known.doubts?.some(({ about }) => about === "money");
  return step < 0 || (step === 0 && incoming.paidMinor === 0n && wasPaid);
}

/** The desk's cancellation or move stands until the shop has something new to say about that. */
export function withDeskState<Given extends ShopFacts>(
  incoming: Given,
  stored: Order,
): Given & Pick<Order, "shopState"> {
  const { status, startsAt } = incoming;
  const said = stored.shopState;
  if (!said) return { ...incoming, shopState: null };
  const state: OrderState = {
    status: status === said.status ? stored.status : status,
    startsAt: startsAt?.getTime() === said.startsAt?.getTime() ? stored.startsAt : startsAt,
  };
  return {
    ...incoming,
    ...state,
    shopState: isSameState(state, incoming) ? null : { status, startsAt },
  };
}

/** Staff saw the goods, so their record comes before the shop's. */
export function withReturn<Given extends ShopFacts>(order: Given, at: Date): Given {
  const days = order.known.days?.filter((field) => field !== "returnedAt");
  return { ...order, returnedAt: at, known: { ...order.known, days } };
}
