import { audit } from "@/lib/db/audit";
import type { Refund, Tx } from "@/lib/db/types";
import type { Actor } from "@/lib/domain/actor";
import type { Claim } from "@/lib/domain/claims";
import { closeTask } from "@/lib/threads/tasks";
import { claimsOf, liveClaims } from "../stored-claims";

/** The claims that hold each stretch of this claim's units. */
export function claimsOver(claim: Claim, live: Claim[]): Claim[][] {
  const ofLine = live.filter(({ lineId }) => lineId === claim.lineId);
  return [claim.fromMilli, ...ofLine.flatMap(({ fromMilli, toMilli }) => [fromMilli, toMilli])]
    .filter((edge) => edge >= claim.fromMilli && edge < claim.toMilli)
    .map((edge) => ofLine.filter(({ fromMilli, toMilli }) => fromMilli <= edge && edge < toMilli));
}

/** How many percent of these units are still open to a refund for this reason. */
export function roomFor({ reason }: Claim, held: Claim[]): number {
  if (held.some((other) => other.reason === reason)) return 0;
  return held.reduce((room, { percent }) => room - percent, 100);
}

/** Takes a failed payout off the lists of what is still owed. */
export async function markReplaced(
  tx: Tx,
  failedId: string,
  by: Refund,
  { actor, at, outcome = "replaced" }: { actor: Actor; at: Date; outcome?: string },
): Promise<void> {
  const { count } = await tx.refund.updateMany({
    where: { id: failedId, replacedAt: null },
    data: { replacedAt: at },
  });
  if (count === 0) return;
  const closedById = actor.kind === "staff" ? actor.id : null;
  await closeTask(tx, {
    kind: "failed_payout",
    subjectId: failedId,
    outcome,
    closedById,
    closedAt: at,
  });
  const detail = { order_id: by.orderId, replaced_by: by.id };
  await audit(tx, { at, actor, action: "refund.replaced", subjectId: failedId, detail });
}

/**
 * A new request replaces each failed payout that it leaves nothing of. The caller holds the order's
 * lock.
 */
export async function closeReplaced(tx: Tx, refund: Refund, actor: Actor, at: Date): Promise<void> {
  const { orderId } = refund;
  const failed = await tx.$queryRaw<Refund[]>`
    SELECT * FROM "Refund"
    WHERE "orderId" = ${orderId} AND status = 'failed' AND "replacedAt" IS NULL ORDER BY id`;
  if (failed.length === 0) return;
  const owed: (Refund & { claims: Claim[] })[] = [];
  for (const one of failed) owed.push({ ...one, claims: await claimsOf(tx, one.id) });
  const live = await liveClaims(tx, orderId);
  const isTaken = (claim: Claim): boolean =>
    claimsOver(claim, live).every((held) => roomFor(claim, held) <= 0);
  const byUnits = owed.filter(({ claims }) => claims.length > 0 && claims.every(isTaken));
  // With no units to go by, it is the same reason and amount that show a repeat.
  const byAmount = owed.find(
    ({ claims, reason, amountMinor, proposedMinor }) =>
      claims.length === 0 &&
      reason === refund.reason &&
      [amountMinor, proposedMinor].includes(refund.amountMinor),
  );
  for (const { id } of byAmount ? [...byUnits, byAmount] : byUnits)
    await markReplaced(tx, id, refund, { actor, at });
}

/** When the customer asked. A retry is judged as of its first request, so no window closes on it. */
export async function firstAskedAt(tx: Tx, refund: Refund): Promise<Date> {
  const { replacesId, noticeAt, createdAt } = refund;
  if (noticeAt || !replacesId) return noticeAt ?? createdAt;
  return firstAskedAt(tx, await tx.refund.findUniqueOrThrow({ where: { id: replacesId } }));
}
