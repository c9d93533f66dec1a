import { type Claim, linesAndShipping } from "@/lib/domain/claims";
import { lineKey, type Order, toMilli } from "@/lib/domain/order";
import type { Units } from "@/lib/domain/returns";

/** A refund's items keep the ids that they had then, and the shop may have changed those since. */
export function keyOfItem(order: Order, claims: Claim[], item: Units): string | undefined {
  const lines = linesAndShipping(order).filter((line) =>
    claims.some(({ lineId }) => lineId === lineKey(line)),
  );
  const named = lines.filter(({ name }) => name === item.name);
  const line = (named.length > 0 ? named : lines).find(({ id }) => id === item.line_id);
  const found = line ?? (named.length === 1 ? named[0] : undefined);
  return found && lineKey(found);
}

/** The claims on the units that are picked, which are the first of each line, and the rest. */
export function splitClaims<Held extends Claim>(
  order: Order,
  claims: Held[],
  picked: Units[],
): [Held[], Held[]] {
  const room = new Map(picked.map((one) => [keyOfItem(order, claims, one), toMilli(one.quantity)]));
  const [part, rest]: [Held[], Held[]] = [[], []];
  for (const claim of claims.toSorted((a, b) => a.fromMilli - b.fromMilli)) {
    const wantedMilli = room.get(claim.lineId) ?? 0;
    const cutMilli = Math.min(claim.toMilli, claim.fromMilli + wantedMilli);
    room.set(claim.lineId, wantedMilli - (cutMilli - claim.fromMilli));
    if (cutMilli > claim.fromMilli) part.push({ ...claim, toMilli: cutMilli });
    if (cutMilli < claim.toMilli) rest.push({ ...claim, fromMilli: cutMilli });
  }
  return [part, rest];
}
