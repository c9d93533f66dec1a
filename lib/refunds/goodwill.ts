import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { moreThanLeft, nothingLeft } from "@/lib/domain/assess";
import { max } from "@/lib/domain/decimal";
import type { GoodwillReason } from "@/lib/domain/goodwill";
import { amountHint, displayMinor, parseAmount } from "@/lib/domain/money";
import { type Order, refundableMinor } from "@/lib/domain/order";
import { judgementOf } from "@/lib/domain/policy";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { billedMinor } from "@/lib/domain/shares";
import { factsForStaff } from "./circumstances";
import { createRefund } from "./create-refund";
import type { Requested } from "./request-refund";
import { reviseOrder } from "./revise-order";

export interface Goodwill {
  /** An overpayment gives back a second charge, and leaves the goods to be refunded. */
  kind: "goodwill" | "overpayment";
  order: Order;
  customerId: string;
  amount: string;
  /** For goodwill. By default, "other". */
  goodwill_reason?: GoodwillReason;
  /** Why, for the approver and the audit log. */
  note: string;
  /** A person has confirmed that an earlier one of the same amount is not this one. */
  additional: boolean;
  conversationId?: string;
}

export async function overpaymentLeftMinor(tx: Tx, order: Order): Promise<bigint> {
  const { _sum } = await tx.refund.aggregate({
    _sum: { amountMinor: true },
    where: { orderId: order.id, reason: "overpayment", status: { in: LIVE_STATUSES } },
  });
  const surplusMinor = order.paidMinor - billedMinor(order);
  return max(0n, (surplusMinor > 0n ? surplusMinor : order.paidMinor) - (_sum.amountMinor ?? 0n));
}

/**
 * A second charge that the order's `paid` holds comes out of that. One that it does not hold is
 * apart: the desk knows no payment to send it back to, so staff pay it by hand.
 */
async function placeOverpayment(
  tx: Tx,
  order: Order,
  amountMinor: bigint,
): Promise<Result<{ apart: boolean }>> {
  const mostMinor = await overpaymentLeftMinor(tx, order);
  if (amountMinor <= mostMinor) return ok({ apart: order.paidMinor <= billedMinor(order) });
  const most = displayMinor(mostMinor, order.currency);
  return refuse(
    "invalid",
    "claim_too_high",
    `At most ${most} can still be given back as an overpayment on order ${order.id}.`,
  );
}

/**
 * A refund that no rule covers. It waits for approval like any other, under the same limits. The
 * caller holds the order's lock.
 */
export async function requestGoodwill(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  goodwill: Goodwill,
): Promise<Result<Requested>> {
  const { kind, order, customerId, note, conversationId } = goodwill;
  const amountMinor = parseAmount(goodwill.amount, order.currency);
  if (!amountMinor)
    return refuse(
      "invalid",
      "invalid_amount",
      `amount: must be above zero, and ${amountHint(order.currency)}`,
    );
  // Goodwill claims no units, so its amount is all that can show it to be a repeat.
  const same = {
    orderId: order.id,
    reason: kind,
    proposedMinor: amountMinor,
    status: { in: LIVE_STATUSES },
  };
  const earlier = goodwill.additional ? null : await tx.refund.findFirst({ where: same });
  if (earlier) return ok({ refund: earlier, repeat: true });
  const overpayment =
    kind === "overpayment" ? await placeOverpayment(tx, order, amountMinor) : undefined;
  if (overpayment && !overpayment.ok) return overpayment;
  const leftMinor = refundableMinor(order);
  if (!overpayment?.value.apart && amountMinor > leftMinor)
    return leftMinor === 0n ? nothingLeft(order) : moreThanLeft(order, amountMinor);

  const refund = await createRefund(desk, tx, await currentSettings(tx), {
    order,
    customerId,
    rule: null,
    amountMinor,
    claimedMinor: null,
    claims: [],
    overpayment: overpayment?.value,
    goodwillReason: kind === "goodwill" ? (goodwill.goodwill_reason ?? "other") : undefined,
    judgement: judgementOf(await factsForStaff(tx, order, kind, undefined, customerId)),
    origin: { actor: staff, source: "staff", conversationId },
  });
  await audit(tx, {
    at: refund.createdAt,
    actor: staff,
    action: "refund.explained",
    subjectId: refund.id,
    detail: { note },
  });
  await reviseOrder(desk, tx, order);
  return ok({ refund, repeat: false });
}
