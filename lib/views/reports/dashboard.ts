import type { Case, Tx } from "@/lib/db/types";
import { address } from "@/lib/domain/address";
import { dayIn } from "@/lib/domain/days";
import { displayMinor } from "@/lib/domain/money";
import { addDays, daysEnding, type Period } from "@/lib/domain/period";
import { type NamedStop, STOP_NAMES } from "@/lib/domain/stop-reasons";
import { count, label, span } from "@/lib/domain/words";
import { type Costs, dashboardCosts, type Figure } from "./dashboard-costs";
import { percentile } from "./tallies/percentile";
import {
  addUp,
  byKindOfMoney,
  groupBy,
  only,
  readTallies,
  type Tally,
} from "./tallies/read-tallies";

const DEFAULT_DAYS = 30;

/** A figure that is drawn as a bar. `size` is for drawing only. */
export interface Share extends Figure {
  size: number;
}

/** Paid less reversed in one currency, either all real or all demo payments. */
export interface Refunded {
  currency: string;
  demo: boolean;
  total: Figure;
  reasons: Share[];
}

export interface Dashboard {
  headline: Figure[];
  costs: Costs[];
  scriptedRuns: number;
  stops: Share[];
  modes: Share[];
  refunded: Refunded[];
}

/** An open end makes the period 30 days long, or runs it up to today. */
export function dashboardPeriod({ from, to }: Partial<Period>, now: Date, zone = "UTC"): Period {
  const today = dayIn(now, zone);
  if (!from) return daysEnding(to ?? today, DEFAULT_DAYS);
  return { from, to: to ?? (from <= today ? today : addDays(from, DEFAULT_DAYS - 1)) };
}

export function largestFirst(shares: Share[]): Share[] {
  return shares.toSorted((a, b) => b.size - a.size);
}

function runShares(
  tallies: Tally[],
  period: Period,
  filter: string,
  nameOf: (code: string) => string,
): Share[] {
  const all = addUp(tallies).count;
  const shares = groupBy(tallies, (tally) => tally.label).map((group) => {
    const size = addUp(group).count;
    return {
      name: nameOf(group[0].label),
      value: size.toLocaleString("en"),
      note: size * 100 < all ? "under 1%" : `${Math.round((size * 100) / all)}%`,
      size,
      href: address("/runs", { ...period, [filter]: group[0].label }),
    };
  });
  return largestFirst(shares);
}

function refunded(entries: [Tally, ...Tally[]], period: Period): Refunded {
  const [{ currency, sample: demo }] = entries;
  const share = (name: string, part: Tally[], reason?: string): Share => {
    const reversals = addUp(only(part, "reversal")).count;
    return {
      name,
      value: displayMinor(addUp(part).total, currency),
      note: `${addUp(only(part, "payment")).count.toLocaleString("en")} paid${reversals > 0 ? `, ${reversals} reversed` : ""}`,
      size: Number(addUp(part).total),
      href: address("/dashboard/refunded", { ...period, currency, demo, reason }),
    };
  };
  const reasons = groupBy(entries, (entry) => entry.label).map((group) =>
    share(label(group[0].label), group, group[0].label),
  );
  return { currency, demo, total: share("Total", entries), reasons: largestFirst(reasons) };
}

function timeToDecision(bands: Tally[], period: Period): Figure[] {
  const figure = (name: string, percent: number): Figure => {
    const found = percentile(bands, percent);
    const seconds_above = found && found.below >= 1000n ? String(found.below / 1000n) : null;
    return {
      name,
      value: found ? label(span(Number(found.value))) : "None",
      note: found
        ? `approximate, of ${count(addUp(bands).count, "decision")}`
        : "no refund was decided",
      href: address("/dashboard/decisions", {
        ...period,
        seconds_above: percent > 50 ? seconds_above : null,
      }),
    };
  };
  return [figure("Median time to decision", 50), figure("95th percentile to decision", 95)];
}

async function oldestWaiting(tx: Tx, now: Date): Promise<Figure> {
  const name = "Oldest waiting case";
  // Kind by kind, so that a pile of old declined requests is never read through.
  const [oldest] = await tx.$queryRaw<Pick<Case, "id" | "summary" | "openedAt">[]>`
    SELECT first.* FROM unnest(enum_range(NULL::"CaseKind")) AS kinds (kind), LATERAL (
      SELECT id, summary, "openedAt" FROM "Case"
      WHERE kind = kinds.kind AND "closedAt" IS NULL AND "asideUntil" IS NULL
      ORDER BY kind, "openedAt", id LIMIT 1) AS first
    WHERE kinds.kind NOT IN ('declined', 'manual_payout') ORDER BY "openedAt" LIMIT 1`;
  if (!oldest) return { name, value: "None", note: "nothing waits now", href: "/inbox" };
  const value = label(span(now.getTime() - oldest.openedAt.getTime()));
  return {
    name,
    value,
    note: `still open: ${oldest.summary}`,
    href: address("/inbox", { case: oldest.id }),
  };
}

/** Reads daily totals only, so its time follows the period's length and not the number of runs. */
export async function dashboard(tx: Tx, period: Period, now: Date): Promise<Dashboard> {
  const tallies = await readTallies(
    tx,
    ["spend", "stop", "mode", "first_run", "run_cost", "decision_ms", "payment", "reversal"],
    period,
  );
  const runs = only(tallies, "spend");
  const scriptedRuns = addUp(runs.filter((tally) => tally.sample)).count;
  const runsFigure = {
    name: "Runs",
    value: addUp(runs).count.toLocaleString("en"),
    note:
      scriptedRuns > 0
        ? `${scriptedRuns.toLocaleString("en")} by a scripted model`
        : "that have ended",
    href: address("/runs", { ...period }),
  };
  return {
    headline: [
      await oldestWaiting(tx, now),
      ...timeToDecision(only(tallies, "decision_ms"), period),
      runsFigure,
    ],
    costs: dashboardCosts(tallies, period),
    scriptedRuns,
    stops: runShares(
      only(tallies, "stop"),
      period,
      "stop_reason",
      (code) => STOP_NAMES[code as NamedStop],
    ),
    modes: runShares(only(tallies, "mode"), period, "mode", label),
    refunded: byKindOfMoney(only(tallies, "payment", "reversal")).map((entries) =>
      refunded(entries, period),
    ),
  };
}
