import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Prisma, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { type Claim, linesAndShipping } from "@/lib/domain/claims";
import { displayMinor, formatAmount } from "@/lib/domain/money";
import { lineKey, type Order, refundableMinor } from "@/lib/domain/order";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { showCard } from "@/lib/threads/show-card";
import { lockRefund } from "../lock-refund";
import { matchRefunds } from "../outside-refunds";
import { claimsOver, markReplaced, roomFor } from "./replaced";

/** A failed payout that is still owed, with the claims that its replacement will hold. */
export interface Owed {
  failed: Refund;
  order: Order;
  claims: Claim[];
}

async function alreadyReplaced(tx: Tx, failed: Refund): Promise<Refusal> {
  const next = await tx.refund.findUnique({ where: { replacesId: failed.id } });
  const what =
    next?.status === "paid" && next.provider === "manual"
      ? `was already paid by hand, with the reference "${next.providerReference}"`
      : `was already replaced by a new refund${next ? `, which is ${next.status}` : ""}`;
  return refuse(
    "conflict",
    "already_replaced",
    `This payout ${what}, so nothing was recorded. If you have sent money too, tell a manager.`,
  );
}

async function reclaim(tx: Tx, failed: Refund, order: Order): Promise<Result<Claim[]>> {
  const all = await tx.claim.findMany({
    where: { orderId: order.id, OR: [{ live: true }, { refundId: failed.id }] },
  });
  const live = all.filter((claim) => claim.live);
  const lines = linesAndShipping(order);
  const claims: Claim[] = [];
  for (const claim of all.filter(({ refundId }) => refundId === failed.id)) {
    const line = lines.find((each) => lineKey(each) === claim.lineId);
    if (!line || line.quantityMilli < claim.toMilli)
      return refuse("conflict", "order_changed", "The order no longer holds this refund's items.");
    const stretches = claimsOver(claim, live);
    if (stretches.some((held) => roomFor(claim, held) < claim.percent))
      return refuse(
        "conflict",
        "units_taken",
        `Since this payout failed, another refund has been made for ${line.name}. See the order.`,
      );
    let layer = 0;
    while (stretches.flat().some((other) => other.layer === layer)) layer += 1;
    claims.push({ ...claim, layer });
  }
  return ok(claims);
}

/** The shop's record may show a payment by hand before staff book it. That is no other refund. */
async function leftFor(tx: Tx, order: Order, byHand: Refund): Promise<bigint> {
  const where = { orderId: order.id };
  const others = await tx.refund.findMany({ where, orderBy: { id: "asc" } });
  const outside = await tx.outsideRefund.findMany({ where });
  const { matches, elsewhereMinor } = matchRefunds(outside, [...others, byHand]);
  const isSeen = matches.some(({ refundId, isSure }) => refundId === byHand.id && isSure);
  return refundableMinor(isSeen ? { ...order, refundedElsewhereMinor: elsewhereMinor } : order);
}

/**
 * Takes the order's lock, and answers only if nothing has taken the failed payout's place.
 * `reference` is that of a payment already made by hand.
 */
export async function lockOwed(
  tx: Tx,
  refundId: string,
  reference?: string,
): Promise<Result<Owed>> {
  const locked = await lockRefund(tx, refundId);
  if (!locked.ok) return locked;
  const { refund: failed, order } = locked.value;
  if (failed.status !== "failed")
    return refuse(
      "conflict",
      "not_failed",
      `Only a failed payout can be replaced; this refund is ${failed.status}.`,
    );
  if (failed.replacedAt) return alreadyReplaced(tx, failed);
  if (!(await mayAskAbout(tx, order, failed.customerId)) || order.currency !== failed.currency)
    return refuse(
      "conflict",
      "order_changed",
      failed.viaLink
        ? "Whoever asked for this is no longer linked to the order. Link them again first."
        : "The order now has another customer or currency.",
    );
  const claims = await reclaim(tx, failed, order);
  if (!claims.ok) return claims;
  const leftMinor = reference
    ? await leftFor(tx, order, {
        ...failed,
        status: "paid",
        provider: "manual",
        providerReference: reference,
      })
    : refundableMinor(order);
  if (leftMinor < failed.amountMinor)
    return refuse(
      "conflict",
      "money_taken",
      `Only ${displayMinor(leftMinor, order.currency)} of this order is still left to refund, and this payout was for ${displayMinor(failed.amountMinor, order.currency)}.`,
    );
  return ok({ failed, order, claims: claims.value });
}

interface Replacement {
  staff: StaffActor;
  /** How the failed payout's case ends. */
  outcome: string;
  changes: Partial<Prisma.RefundUncheckedCreateInput>;
}

/** Stores a copy of the failed refund that holds its units again. `failed` is final, as a status. */
export async function storeReplacement(
  desk: Desk,
  tx: Tx,
  { failed, claims }: Owed,
  { staff: actor, outcome, changes }: Replacement,
): Promise<Refund> {
  const at = desk.clock.now();
  const refund = await tx.refund.create({
    data: {
      ...(failed as Prisma.RefundUncheckedCreateInput),
      id: newId("rf"),
      version: 1,
      asked: failed.asked ?? undefined,
      replacesId: failed.id,
      statusDetail: null,
      providerReference: null,
      lookMs: null,
      loweredFromMinor: null,
      failedAt: null,
      createdAt: at,
      ...changes,
    },
  });
  const { id: refundId, orderId, currency, reason } = refund;
  await tx.claim.createMany({
    data: claims.map((claim) => ({ ...claim, refundId, orderId, live: true })),
  });
  const amount = formatAmount(refund.amountMinor, currency);
  const detail = { order_id: orderId, amount, currency, reason, replaces: failed.id };
  await audit(tx, { at, actor, action: "refund.requested", subjectId: refundId, detail });
  await markReplaced(tx, failed.id, refund, { actor, at, outcome });
  if (refund.conversationId)
    await showCard(tx, { conversationId: refund.conversationId, refundId, createdAt: at });
  return refund;
}
