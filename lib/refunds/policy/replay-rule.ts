import type { Tx } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import type { RuleChange } from "@/lib/desk/settings/schema";
import { sum } from "@/lib/domain/decimal";
import { type Money, toMoney } from "@/lib/domain/money";
import { type PastRequest, pastRequests } from "./past-requests";
import { type Outcome, replayOrder } from "./replay-order";

const MAX_LISTED = 50;

export type ShownOutcome = Pick<Outcome, "verdict" | "why"> & { amount: Money };

export interface ChangedRequest extends Pick<PastRequest, "id" | "askedAt" | "ended"> {
  orderId: string;
  before: ShownOutcome;
  after: ShownOutcome;
}

export interface Replay {
  replayed: number;
  /** True when older requests were left out. */
  more: boolean;
  changed: number;
  /** What the rule proposes over all that was replayed, before staff decide. */
  totals: { currency: string; before: Money; after: Money; difference: Money }[];
  /** The latest of the changed ones. */
  listed: ChangedRequest[];
}

interface Comparison {
  request: PastRequest;
  orderId: string;
  currency: string;
  before: Outcome;
  after: Outcome;
}

function totalsOf(comparisons: Comparison[]): Replay["totals"] {
  return [...new Set(comparisons.map(({ currency }) => currency))].sort().map((currency) => {
    const own = comparisons.filter((comparison) => comparison.currency === currency);
    const before = sum(own.map((comparison) => comparison.before.amountMinor));
    const after = sum(own.map((comparison) => comparison.after.amountMinor));
    return {
      currency,
      before: toMoney(before, currency),
      after: toMoney(after, currency),
      difference: toMoney(after - before, currency),
    };
  });
}

function changedRequest({
  request: { id, askedAt, ended },
  orderId,
  currency,
  before,
  after,
}: Comparison): ChangedRequest {
  const show = ({ verdict, why, amountMinor }: Outcome): ShownOutcome => ({
    verdict,
    why,
    amount: toMoney(amountMinor, currency),
  });
  return { id, askedAt, ended, orderId, before: show(before), after: show(after) };
}

/**
 * Judges past requests by today's rule and by the changed one, on the same facts. Writes nothing.
 */
export async function replayRule(tx: Tx, { reason, rule }: RuleChange): Promise<Replay> {
  const settings = await currentSettings(tx);
  const current = settings.policy.rules.find((kept) => kept.reason === reason) ?? null;
  const { histories, more } = await pastRequests(tx, reason);
  const comparisons = histories.flatMap((history) => {
    const [before, after] = [
      replayOrder(history, { reason, rule: current }, settings),
      replayOrder(history, { reason, rule }, settings),
    ];
    const { id: orderId, currency } = history.order;
    return history.requests.map(
      (request, index): Comparison => ({
        request,
        orderId,
        currency,
        before: before[index] as Outcome,
        after: after[index] as Outcome,
      }),
    );
  });
  const changed = comparisons
    .filter(
      ({ before, after }) =>
        before.verdict !== after.verdict || before.amountMinor !== after.amountMinor,
    )
    .sort((a, b) => b.request.askedAt.getTime() - a.request.askedAt.getTime());
  return {
    replayed: comparisons.length,
    more,
    changed: changed.length,
    totals: totalsOf(comparisons),
    listed: changed.slice(0, MAX_LISTED).map(changedRequest),
  };
}
