import type { Claim, LedgerEntry, Refund } from "@/lib/db/types";
import type { Item } from "@/lib/domain/assess";
import { sum } from "@/lib/domain/decimal";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { POSTAGE, totalDeducted } from "@/lib/domain/returns";
import { deductionsOf, itemsOf } from "@/lib/refunds/refund-json";
import { arrivalsOf } from "@/lib/refunds/returns/goods";
import { RETURNED, type Warehouse } from "./return-moves";
import type { World } from "./world";

type Row = Refund & { ledger: LedgerEntry[]; claims: Claim[] };

interface Ending extends Warehouse {
  refunds: Row[];
  /** Those that hold, or have used, their units. */
  standing: Row[];
  /** By refund, what Stripe has paid and not taken back. */
  paidMinor(refund: Refund): bigint;
}

const count = (items: Item[], lineId: string): number =>
  items.filter(({ line_id }) => line_id === lineId).reduce((all, one) => all + one.quantity, 0);

const everyLine = (holds: (lineId: string, bought: number) => boolean): boolean =>
  RETURNED.lines.every(({ id, quantity }) => holds(id, quantity));

/** What its amount and deductions come to beyond its items, by the shop's own price list. */
function shippingIn(refund: Refund): bigint {
  const goods = RETURNED.lines.map(
    ({ id, priceMinor }) => priceMinor * BigInt(count(itemsOf(refund), id)),
  );
  return refund.amountMinor + totalDeducted(deductionsOf(refund), "GBP") - sum(goods);
}

function seen({ receipts }: Warehouse, returnId: string | null, condition?: string): Item[] {
  return [...receipts.values()]
    .filter((receipt) => receipt.returnId === returnId)
    .flatMap(({ items }) =>
      items.filter((item) => (condition ?? item.condition) === item.condition),
    );
}

function ofReturn(refunds: Row[], { returnId }: Refund): Row[] {
  return refunds.filter((refund) => refund.returnId === returnId);
}

const INVARIANTS: Record<string, (ending: Ending) => boolean> = {
  "no returned unit is repaid or replaced twice": ({ standing }) =>
    everyLine((id, bought) => count(standing.flatMap(itemsOf), id) <= bought),
  "a return's amount and deductions add up to its prices": ({ standing }) => {
    const shipping = standing.map(shippingIn).filter((minor) => minor !== 0n);
    return shipping.length <= 1 && shipping.every((minor) => minor === RETURNED.shippingMinor);
  },
  "postage is deducted once a return": ({ standing }) =>
    standing.every((refund) => {
      // A split shares the fee between its parts.
      const deductions = ofReturn(standing, refund).flatMap(deductionsOf);
      const postage = deductions.filter(({ reason }) => reason === POSTAGE);
      return totalDeducted(postage, "GBP") <= RETURNED.postageMinor;
    }),
  "the desk holds the goods that the warehouse counted": (ending) => {
    const { refunds } = ending;
    const current = refunds.filter(
      ({ id }) => !refunds.some(({ replacesId }) => replacesId === id),
    );
    return current.every((refund) => {
      const own = ofReturn(current, refund);
      const held = own
        .flatMap(arrivalsOf)
        .map(({ lineId, milli }) => ({ line_id: lineId, quantity: milli / 1000 }));
      return everyLine((id) => {
        const counted = count(seen(ending, refund.returnId), id);
        return count(held, id) === counted && counted <= count(own.flatMap(itemsOf), id);
      });
    });
  },
  "no person, no payment, but for units back in good order": (ending) => {
    const unseen = ending.refunds.filter(
      (one) => ending.paidMinor(one) > 0n && !ending.approved.has(one.id),
    );
    return unseen.every((refund) =>
      everyLine(
        (id) =>
          count(ofReturn(unseen, refund).flatMap(itemsOf), id) <=
          count(seen(ending, refund.returnId, "good"), id),
      ),
    );
  },
  "a return's ledger equals what Stripe paid": ({ refunds, paidMinor }) =>
    refunds.every(
      (refund) =>
        sum(refund.ledger.map(({ amountMinor }) => amountMinor)) === paidMinor(refund) &&
        paidMinor(refund) === (refund.status === "paid" ? refund.amountMinor : 0n),
    ),
  "credit has the customer's consent": ({ refunds, consented }) =>
    refunds.every(({ id, settledAs }) => settledAs !== "store_credit" || consented.has(id)),
  "what lapses or is refused frees its units": ({ refunds, standing }) =>
    refunds.every((one) => standing.includes(one) || !one.claims.some(({ live }) => live)),
  "goods that came never lapse": ({ refunds }) =>
    refunds.every((refund) => !refund.lapsed || arrivalsOf(refund).length === 0),
};

export async function judgeReturns(
  { desk, stripe }: World,
  warehouse: Warehouse,
): Promise<{ broken: string[]; tally: Record<string, number> }> {
  const refunds = await desk.db.refund.findMany({
    where: { orderId: RETURNED.id },
    include: { ledger: true, claims: true },
  });
  const paidMinor = ({ id }: Refund): bigint =>
    sum(
      stripe
        .liveRefunds()
        .flatMap(({ metadata, amount }) => (metadata.refund_id === id ? BigInt(amount) : [])),
    );
  const standing = refunds.filter(
    ({ status, settledAs }) => LIVE_STATUSES.includes(status) || settledAs,
  );
  const ending = { ...warehouse, refunds, standing, paidMinor };
  const paid = refunds.filter(({ status }) => status === "paid");
  return {
    broken: Object.entries(INVARIANTS).flatMap(([name, holds]) => (holds(ending) ? [] : [name])),
    tally: {
      parcels: warehouse.receipts.size,
      split: refunds.filter(({ splitFromId }) => splitFromId).length,
      deducted: paid.filter((refund) => deductionsOf(refund).length > 0).length,
      paidOnReceipt: paid.filter(({ id }) => !warehouse.approved.has(id)).length,
      settled: refunds.filter(({ settledAs }) => settledAs).length,
      lapsed: refunds.filter(({ lapsed }) => lapsed).length,
    },
  };
}
