import { fingerprint } from "@/lib/db/fingerprint";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { type Claim, type LiveClaim, SHIPPING_LINE_ID, worthOfClaims } from "@/lib/domain/claims";
import { max, min } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import { lineKey, type Order } from "@/lib/domain/order";
import { type Fact, isAdverse, judgementOf } from "@/lib/domain/policy";
import { isAboutMissingGoods, totalDeducted } from "@/lib/domain/returns";
import { ALWAYS_CHECK, factsFor } from "./circumstances";
import { judgementColumns } from "./create-refund";
import { firstAskedAt } from "./failed-payouts/replaced";
import { shrinkRefund } from "./fit-holds";
import { moveRefund, NO_DECISION } from "./move-refund";
import { deductionsOf, factsOf } from "./refund-json";
import { hasUnearnedShipping } from "./shipping";
import { liveClaims } from "./stored-claims";

export interface OrderUpdate {
  before: Order;
  after: Order;
  /** The desk's refunds that show in someone else's record. */
  matched: Set<string>;
  /** False when only the order's other refunds have changed. */
  isNews: boolean;
}

const SEEN_PAID =
  "The shop's records now show a refund of this amount. If that is this one, mark it paid: do not pay it again.";

async function withinWorth(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  live: LiveClaim[],
  { before, after }: OrderUpdate,
): Promise<{ refund: Refund; claims: Claim[] }> {
  const held = live.filter(({ refundId }) => refundId === refund.id);
  const goods = held.filter(({ lineId }) => lineId !== SHIPPING_LINE_ID);
  const losesShipping = goods.length < held.length && hasUnearnedShipping(after, refund, live);
  const claims = losesShipping ? goods : held;
  if (losesShipping)
    await tx.claim.deleteMany({ where: { refundId: refund.id, lineId: SHIPPING_LINE_ID } });
  // An item that is no longer listed may only have been renamed, so that is for a person to say.
  const isListed = claims.every(({ lineId }) =>
    [...after.lines.map(lineKey), SHIPPING_LINE_ID].includes(lineId),
  );
  const deductedMinor = totalDeducted(deductionsOf(refund), refund.currency);
  const worthMinor = max(0n, worthOfClaims(after, claims) - deductedMinor);
  const formerMinor = worthOfClaims(before, held) - deductedMinor;
  if (!isListed || worthMinor >= min(formerMinor, refund.amountMinor)) return { refund, claims };
  const why = losesShipping
    ? "Shipping is refunded only with the whole order."
    : "The order's items or prices changed.";
  return { refund: await shrinkRefund(desk, tx, refund, worthMinor, why), claims };
}

/** "Always check" asks for a person's look, which a refund that a person approved has had. */
async function againstApproval(tx: Tx, { id }: Refund, facts: Fact[]): Promise<Fact[]> {
  const others = facts.filter(({ text }) => text !== ALWAYS_CHECK);
  if (others.length === facts.length) return facts;
  const where = { refundId: id, leftWhy: null, takenBack: false };
  return (await tx.standingDecision.count({ where })) > 0 ? facts : others;
}

/** Why an approval no longer stands: the approver was not shown this. */
function whyReopened(refund: Refund, facts: Fact[], { before, after }: OrderUpdate): string | null {
  if (before.provider !== after.provider || before.paymentReference !== after.paymentReference)
    return "The order's payment changed after this was approved.";
  if (after.refundedElsewhereMinor > before.refundedElsewhereMinor) {
    const outside = displayMinor(after.refundedElsewhereMinor, after.currency);
    return `${outside} has now been refunded outside the desk, so this needs approving again.`;
  }
  const shown = factsOf(refund).map(({ text }) => text);
  // Whoever approved before the goods were back is not surprised that some still are not.
  const wasEarly = factsOf(refund).some(isAboutMissingGoods);
  const news = facts.find(
    (fact) =>
      isAdverse(fact) && !shown.includes(fact.text) && !(wasEarly && isAboutMissingGoods(fact)),
  );
  return news ? `New since it was approved: ${news.text}.` : null;
}

/**
 * After an order's facts change, each waiting refund is judged again and gets a new version, so
 * that no approval rests on old facts. An approved one goes back to staff if they have turned
 * against it. The caller holds the order's lock.
 */
export async function reviewRefunds(desk: Desk, tx: Tx, update: OrderUpdate): Promise<void> {
  const { after: order, matched, isNews } = update;
  const unsent = await tx.refund.findMany({
    where: { orderId: order.id, status: { in: ["pending", "approved"] }, apart: false },
    orderBy: { id: "asc" },
  });
  if (unsent.length === 0) return;
  const { time_zone: timeZone } = (await currentSettings(tx)).shop;
  for (const stored of unsent) {
    if (matched.has(stored.id) && stored.status === "approved") {
      const seen = { to: "approved", verb: "matched", actor: DESK } as const;
      if (stored.provider === "manual" && stored.statusDetail !== SEEN_PAID)
        await moveRefund(desk, tx, stored, { ...seen, changes: { statusDetail: SEEN_PAID } });
      continue;
    }
    const live = await liveClaims(tx, order.id);
    const { refund, claims } = await withinWorth(desk, tx, stored, live, update);
    if (refund.status === "withdrawn") continue;
    const moment = { askedAt: await firstAskedAt(tx, refund), now: desk.clock.now(), timeZone };
    const others = live.filter(({ refundId }) => refundId !== refund.id);
    const facts = await factsFor(tx, order, refund, { moment, claims, others });
    const reopened =
      refund.status === "approved"
        ? whyReopened(refund, await againstApproval(tx, refund, facts), update)
        : null;
    const isSame = fingerprint(facts) === fingerprint(refund.facts);
    if (refund.status === "approved" ? !reopened : isSame && !isNews) continue;
    const caution =
      refund.provider === "manual" ? " If it has been paid already, do not pay it again." : "";
    const statusDetail = reopened ? reopened + caution : refund.statusDetail;
    const changes = { ...judgementColumns(judgementOf(facts)), ...NO_DECISION, statusDetail };
    await moveRefund(desk, tx, refund, { to: "pending", verb: "reviewed", actor: DESK, changes });
    // After the move, which has to close the case of the old provider.
    if (refund.provider !== order.provider)
      await tx.refund.update({ where: { id: refund.id }, data: { provider: order.provider } });
  }
}
