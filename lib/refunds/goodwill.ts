import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { moreThanLeft, nothingLeft } from "@/lib/domain/assess";
import { amountHint, parseAmount } from "@/lib/domain/money";
import { type Order, refundableMinor } from "@/lib/domain/order";
import { judgementOf } from "@/lib/domain/policy";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { createRefund } from "./create-refund";
import type { Requested } from "./request-refund";

export interface Goodwill {
  order: Order;
  amount: string;
  /** Why, for the approver and the audit log. */
  note: string;
  /** A person has confirmed that an earlier one of the same amount is not this one. */
  additional: boolean;
  conversationId?: string;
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
  const { order, note, conversationId } = goodwill;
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
    reason: "goodwill",
    proposedMinor: amountMinor,
    status: { in: LIVE_STATUSES },
  };
  const earlier = goodwill.additional ? null : await tx.refund.findFirst({ where: same });
  if (earlier) return ok({ refund: earlier, repeat: true });
  const leftMinor = refundableMinor(order);
  if (amountMinor > leftMinor)
    return leftMinor === 0n ? nothingLeft(order) : moreThanLeft(order, amountMinor);

  const refund = await createRefund(desk, tx, await currentSettings(tx), {
    order,
    rule: null,
    amountMinor,
    claimedMinor: null,
    claims: [],
    judgement: judgementOf([
      { text: "Goodwill: the amount comes from staff, not from a rule", bearing: "silent" },
    ]),
    origin: { actor: staff, source: "staff", conversationId },
  });
  await audit(tx, {
    at: refund.createdAt,
    actor: staff,
    action: "refund.explained",
    subjectId: refund.id,
    detail: { note },
  });
  return ok({ refund, repeat: false });
}
