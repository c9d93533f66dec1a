import type { Refund, Tx } from "@/lib/db/types";
import { judge } from "@/lib/domain/judge";
import type { Moment } from "@/lib/domain/judge-dates";
import { judgeMoney, type Stake, undisputed } from "@/lib/domain/judge-money";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { type Fact, fact, reasonName } from "@/lib/domain/policy";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { withGoods } from "@/lib/domain/returns";
import { judgeRights } from "@/lib/domain/rights";
import { taskClassOf } from "@/lib/domain/task-class";
import { label } from "@/lib/domain/words";
import { isDisputed } from "@/lib/orders/disputes";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { matchFacts } from "./outside-refunds";
import { ruleOf } from "./refund-json";
import { tallyOf } from "./returns/goods";
import { judgeShipping } from "./shipping";
import { UNVERIFIED } from "./unverified";

function mayBeUnbooked({ maybeSentMinor, status, amountMinor }: Refund): boolean {
  return maybeSentMinor !== null && !(status === "paid" && amountMinor === maybeSentMinor);
}

/** Replaced by staff's own choice, or by some request before this one. */
function wasMadeGood({ id, replacedAt }: Refund, self?: Refund): boolean {
  return replacedAt !== null && (!self || self.replacesId === id || self.createdAt > replacedAt);
}

export const ALWAYS_CHECK = "Staff marked the customer “always check”";

/** The owner's mark counts too, because the money goes to them whoever asks. */
export async function isAlwaysChecked(tx: Tx, order: Order, askerId: string): Promise<boolean> {
  const marked = await tx.$queryRaw<unknown[]>`
    SELECT id FROM "Customer" WHERE id IN (${order.customerId}, ${askerId}) AND "alwaysCheck"`;
  return marked.length > 0;
}

async function whoAsks(tx: Tx, order: Order, askerId: string): Promise<Fact[]> {
  const marked = (await isAlwaysChecked(tx, order, askerId)) ? fact("silent", ALWAYS_CHECK) : [];
  if (askerId === order.customerId) return marked;
  const link = (await mayAskAbout(tx, order, askerId)) ? "linked" : "no longer linked";
  const text = `Asked by someone ${link} to the order, not by its owner. The money goes back to the order's own payment`;
  return [...marked, ...fact("silent", text)];
}

/** Each is allowed, but a request that follows one must not look like a first. */
async function otherRefunds(
  tx: Tx,
  order: Order,
  self: Refund | undefined,
  isByRule: boolean,
): Promise<Fact[]> {
  const all = await tx.$queryRaw<Refund[]>`
    SELECT * FROM "Refund" WHERE "orderId" = ${order.id} ORDER BY id`;
  const others = all.filter(({ id }) => id !== self?.id);
  if (others.length === 0) return [];
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const earlier = others.filter(({ id }) => !self || id < self.id);
  // Whoever gave goodwill after an approval, or after other goodwill, had that before them.
  const goodwill = (
    self?.status === "approved" || self?.reason === "goodwill" ? earlier : others
  ).filter(
    (one) => one.reason === "goodwill" && (LIVE_STATUSES.includes(one.status) || one.settledAs),
  );
  const settled = earlier.flatMap(({ settledAs, amountMinor }) =>
    settledAs
      ? `${show(amountMinor)} of this order was settled as ${settledAs.replace("_", " ")}`
      : [],
  );
  const outside = await tx.outsideRefund.findMany({ where: { orderId: order.id } });
  const doubts = [
    earlier.some(({ status }) => status === "rejected") &&
      "Staff rejected an earlier refund on this order",
    earlier.some((one) => one.status === "failed" && !wasMadeGood(one, self)) &&
      "An earlier payout on this order failed: make sure that it was not paid another way",
    ...goodwill.map(
      ({ amountMinor }, index) =>
        `${index > 0 ? "A further " : ""}${show(amountMinor)} of goodwill is on this order, perhaps for these items`,
    ),
    // Their units are used, so only an amount that staff name could cover them again.
    ...(isByRule ? [] : settled),
    ...others
      .filter(mayBeUnbooked)
      .map(
        (one) =>
          `${show(one.maybeSentMinor ?? 0n)} (${reasonName(one)}) was approved for payment by hand, then stopped or lowered: make sure that it was not already refunded`,
      ),
  ].flatMap((text) => (text ? fact("silent", text) : []));
  return [...doubts, ...matchFacts(outside, all, self)];
}

/** The assistant may have taken a question about an earlier refund for a new request. */
export function doubtOfWording(asked: { source: string; customerWords?: string | null }): Fact[] {
  return asked.source === "agent" && taskClassOf(asked.customerWords ?? "") === "refund_status"
    ? fact("silent", "The message may only be asking about an earlier refund")
    : [];
}

/** What the people and the order's other refunds add to a request's facts. */
export async function circumstances(
  tx: Tx,
  order: Order,
  self?: Refund,
  askerId: string = (self ?? order).customerId,
  isByRule = true,
): Promise<Fact[]> {
  return [
    ...(order.disputed ? [] : undisputed({ disputed: await isDisputed(tx, order) })),
    ...(await whoAsks(tx, order, askerId)),
    ...(await otherRefunds(tx, order, self, isByRule)),
    ...(self?.unverified ? [UNVERIFIED] : []),
    ...(self ? doubtOfWording(self) : []),
  ];
}

/** The facts of a refund whose amount staff named. */
export async function factsForStaff(
  tx: Tx,
  order: Order,
  reason: string,
  self?: Refund,
  askerId?: string,
): Promise<Fact[]> {
  const outside = displayMinor(order.refundedElsewhereMinor, order.currency);
  return [
    ...fact("silent", `${label(reason)}: the amount comes from staff, not from a rule`),
    ...(order.refundedElsewhereMinor > 0n
      ? fact("silent", `${outside} was refunded outside the desk`)
      : []),
    ...undisputed(order),
    ...(await circumstances(tx, order, self, askerId, false)),
  ];
}

/** Every fact that bears on a stored refund, on the order as it is now. */
export async function factsFor(
  tx: Tx,
  order: Order,
  refund: Refund,
  standing: Stake & { moment: Moment },
): Promise<Fact[]> {
  const rule = ruleOf(refund);
  if (!rule) return factsForStaff(tx, order, refund.reason, refund);
  return [
    ...withGoods(judge(order, rule, standing.moment), refund.keepsItem ? "kept" : tallyOf(refund)),
    ...judgeRights(order, rule, standing.claims),
    ...judgeMoney(order, standing),
    ...(await judgeShipping(tx, order, refund, standing)),
    ...(await circumstances(tx, order, refund)),
  ];
}
