import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import { judgeRefund } from "@/lib/domain/assess";
import { type Claim, worthOfClaims } from "@/lib/domain/claims";
import type { Order } from "@/lib/domain/order";
import { judgementOf, type Rule } from "@/lib/domain/policy";
import { judgementColumns } from "./create-refund";
import { shrinkRefund } from "./fit-holds";
import { moveRefund } from "./move-refund";
import { earlierRejection } from "./request-refund";
import { NO_DECISION } from "./undo-approval";

/** Null for goodwill, which has no rule. */
export function ruleOf(refund: Pick<Refund, "rule">): Rule | null {
  const rule = refund.rule as Partial<Rule>;
  return rule.reason ? (rule as Rule) : null;
}

async function withinWorth(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  claims: Claim[],
  { before, after }: OrderUpdate,
): Promise<Refund> {
  const worthMinor = worthOfClaims(after, claims);
  const fell = worthMinor < worthOfClaims(before, claims) && worthMinor < refund.amountMinor;
  return fell
    ? shrinkRefund(desk, tx, refund, worthMinor, "The order's items or prices changed.")
    : refund;
}

export interface OrderUpdate {
  before: Order;
  after: Order;
}

/**
 * After an order's facts change, each waiting refund is judged again and gets a new version, so
 * that no approval rests on old facts. An approval does not carry over to another payment. The
 * caller holds the order's lock.
 */
export async function reviewRefunds(desk: Desk, tx: Tx, update: OrderUpdate): Promise<void> {
  const { before, after: order } = update;
  const paymentChanged =
    before.provider !== order.provider || before.paymentReference !== order.paymentReference;
  const unsent = await tx.refund.findMany({
    where: { orderId: order.id, status: { in: ["pending", "approved"] } },
    include: { claims: true },
  });
  for (const { claims, ...stored } of unsent) {
    const refund = await withinWorth(desk, tx, stored, claims, update);
    if (refund.status !== "pending" && !(refund.status === "approved" && paymentChanged)) continue;
    const rule = ruleOf(refund);
    const facts = rule && [
      ...judgeRefund(order, rule, refund.createdAt, refund.amountMinor).facts,
      ...(await earlierRejection(tx, order.id)),
    ];
    const changes = {
      ...(facts && judgementColumns(judgementOf(facts))),
      ...NO_DECISION,
      statusDetail: refund.statusDetail,
    };
    const reopened = await moveRefund(desk, tx, refund, {
      to: "pending",
      verb: "reviewed",
      actor: DESK,
      changes,
    });
    // After the move, which has to close the case of the old provider.
    if (reopened.provider !== order.provider)
      await tx.refund.update({ where: { id: refund.id }, data: { provider: order.provider } });
  }
}
