import { address, type Query } from "@/lib/domain/address";
import { displayRoughCost, formatCost, roundCost } from "@/lib/domain/cost";
import { divideRounded } from "@/lib/domain/decimal";
import { daysIn, displayPeriod, type Period, splitPeriod } from "@/lib/domain/period";
import { count, label } from "@/lib/domain/words";
import { percentile } from "./tallies/percentile";
import { addUp, byKindOfMoney, groupBy, only, type Tally } from "./tallies/read-tallies";

/** `href` opens the rows behind it. */
export interface Figure {
  name: string;
  value: string;
  note?: string;
  href: string;
}

export interface CostBar {
  from: string;
  name: string;
  runs: number;
  cost: string;
  /** Null when every cost in the bar is exact. */
  estimatedCost: string | null;
  /** Heights, for drawing only. */
  exactHeight: number;
  estimatedHeight: number;
  href: string;
}

/** The model's costs in one currency, either all real or all scripted. */
export interface Costs {
  currency: string;
  scripted: boolean;
  figures: Figure[];
  estimated: Figure | null;
  daysEachBar: number;
  bars: CostBar[];
  modes: Figure[];
}

interface Scope extends Period {
  currency: string;
  scripted: boolean;
}

const MAX_BARS = 125;

function runsOf(scope: Scope, narrower: Query = {}): string {
  return address("/runs", { ...scope, ...narrower });
}

function estimatedIn(spend: Tally[]): Tally[] {
  return spend.filter((tally) => tally.label === "estimated");
}

function bar(spend: Tally[], scope: Scope): CostBar {
  const within = spend.filter(({ day }) => day && day >= scope.from && day <= scope.to);
  const all = addUp(within);
  const estimated = addUp(estimatedIn(within));
  return {
    from: scope.from,
    name: displayPeriod(scope),
    runs: all.count,
    cost: displayRoughCost(all.total, scope.currency),
    estimatedCost: estimated.count > 0 ? displayRoughCost(estimated.total, scope.currency) : null,
    exactHeight: Number(formatCost(all.total - estimated.total)),
    estimatedHeight: Number(formatCost(estimated.total)),
    href: runsOf(scope),
  };
}

function figures(tallies: Tally[], scope: Scope): Figure[] {
  const spend = addUp(only(tallies, "spend"));
  const cases = addUp(only(tallies, "first_run")).count;
  const each = (parts: number): string =>
    parts > 0
      ? displayRoughCost(divideRounded(spend.total, BigInt(parts)), scope.currency)
      : "None";
  const ofRuns = (name: string, percent: number): Figure[] => {
    const found = percentile(only(tallies, "run_cost"), percent);
    if (!found) return [];
    const cost_above = found.below > 0n ? formatCost(roundCost(found.below, "down")) : null;
    return [
      {
        name,
        value: displayRoughCost(found.value, scope.currency),
        note: "a run, within 10%",
        href: runsOf(scope, { cost_above }),
      },
    ];
  };
  return [
    { name: "Total cost", value: each(1), note: count(spend.count, "run"), href: runsOf(scope) },
    {
      name: "Cost a day",
      value: each(daysIn(scope)),
      note: `over ${count(daysIn(scope), "day")}`,
      href: runsOf(scope),
    },
    {
      name: "Cost a case",
      value: each(cases),
      note: count(cases, "new conversation"),
      href: runsOf(scope),
    },
    ...ofRuns("Median", 50),
    ...ofRuns("95th percentile", 95),
  ];
}

function costsIn(tallies: Tally[], scope: Scope): Costs {
  const spend = only(tallies, "spend");
  const estimated = addUp(estimatedIn(spend));
  const daysEachBar =
    [1, 7].find((days) => daysIn(scope) / days <= MAX_BARS) ??
    Math.max(30, Math.ceil(daysIn(scope) / MAX_BARS));
  return {
    currency: scope.currency,
    scripted: scope.scripted,
    figures: figures(tallies, scope),
    estimated:
      estimated.count > 0
        ? {
            name: count(estimated.count, "run"),
            value: displayRoughCost(estimated.total, scope.currency),
            href: runsOf(scope, { estimated: true }),
          }
        : null,
    daysEachBar,
    bars: splitPeriod(scope, daysEachBar).map((part) => bar(spend, { ...scope, ...part })),
    modes: groupBy(only(tallies, "mode"), (tally) => tally.label).map(([mode]) => ({
      name: label(mode.label),
      value: displayRoughCost(divideRounded(mode.total, BigInt(mode.count)), scope.currency),
      href: runsOf(scope, { mode: mode.label }),
    })),
  };
}

/** Leaves out a currency in which no model was called. */
export function dashboardCosts(tallies: Tally[], period: Period): Costs[] {
  return byKindOfMoney(only(tallies, "spend", "mode", "first_run", "run_cost"))
    .filter((group) => only(group, "run_cost").length > 0)
    .map((group) =>
      costsIn(group, { ...period, currency: group[0].currency, scripted: group[0].sample }),
    );
}
