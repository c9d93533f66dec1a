import type { Settings } from "@/lib/desk/settings/schema";
import type { LiveClaim } from "@/lib/domain/claims";
import { sumAmounts } from "@/lib/domain/decimal";
import type { Order } from "@/lib/domain/order";
import type { Rule } from "@/lib/domain/policy";
import { weigh } from "@/lib/domain/weigh";
import type { OrderHistory } from "./past-requests";

export interface Outcome {
  verdict: "due" | "check" | "not_due";
  amountMinor: bigint;
  /** What holds it back. Null for `due`. */
  why: string | null;
}

function nothingDue(why: string): Outcome {
  return { verdict: "not_due", amountMinor: 0n, why };
}

/**
 * The order without the dated events that came after `time`. Undated facts stay as they are today.
 */
function orderAsOf(order: Order, time: Date): Order {
  const byThen = (at: Date | null): Date | null => (at && at <= time ? at : null);
  const deliveredLater = order.deliveredAt !== null && order.deliveredAt > time;
  return {
    ...order,
    status: deliveredLater && order.status === "delivered" ? "shipped" : order.status,
    deliveredAt: byThen(order.deliveredAt),
    returnedAt: byThen(order.returnedAt),
    incidents: order.incidents.filter(({ at }) => at === null || new Date(at) <= time),
  };
}

/**
 * What each request would have come to under `rule`. What an earlier one would have got is no
 * longer there for a later one.
 */
export function replayOrder(
  { order, requests, otherRefunds }: OrderHistory,
  { reason, rule }: { reason: string; rule: Rule | null },
  { policy, shop }: Settings,
): Outcome[] {
  const others = policy.rules.filter((kept) => kept.reason !== reason);
  const terms = { shop, policy: { rules: rule ? [...others, rule] : others } };
  const granted: { amountMinor: bigint; claims: LiveClaim[] }[] = [];
  return requests.map(({ id, askedAt, items, additional }) => {
    const held = [...otherRefunds.filter(({ createdAt }) => createdAt <= askedAt), ...granted];
    const then = {
      ...orderAsOf(order, askedAt),
      deskMinor: sumAmounts(held),
      creditMinor: 0n,
    };
    const live = held.flatMap(({ claims }) => claims);
    const moment = { askedAt, now: askedAt, timeZone: shop.time_zone };
    const ask = { reason, items, additional, claimedMinor: null, ...moment };
    const assessment = weigh(terms, then, ask, live)?.assessment;
    if (!assessment) return nothingDue("No rule covers this reason");
    if (assessment.kind === "repeat") return nothingDue("It repeats an earlier request");
    if (assessment.kind === "refused") return nothingDue(assessment.refusal.message);
    const { amountMinor, claims, judgement } = assessment;
    granted.push({ amountMinor, claims: claims.map((claim) => ({ ...claim, refundId: id })) });
    const doubt = judgement.facts.find(
      ({ bearing }) => bearing === "silent" || bearing === "contradicts",
    );
    return { verdict: judgement.verdict, amountMinor, why: doubt?.text ?? null };
  });
}
