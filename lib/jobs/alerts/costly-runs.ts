import type { Desk } from "@/lib/desk/desk";
import { type NewAlert, raiseAlert } from "@/lib/desk/outbox/alerts";
import { currentSettings } from "@/lib/desk/settings/read";
import { address } from "@/lib/domain/address";
import { utcDay } from "@/lib/domain/clock";
import { displayCost, displayRoughCost, formatCost } from "@/lib/domain/cost";
import { addDays, daysEnding, displayPeriod } from "@/lib/domain/period";
import { timesOf } from "@/lib/domain/timeline";
import { percentile } from "@/lib/views/reports/tallies/percentile";
import { addUp, byKindOfMoney, readTallies } from "@/lib/views/reports/tallies/read-tallies";

const MEDIAN_DAYS = 30;
const MIN_RUNS_FOR_MEDIAN = 10;
const MAX_ALERTS_A_DAY = 5;

/** A run is compared only with its own kind. */
interface Norm {
  currency: string;
  scripted: boolean;
  medianNano: bigint;
  times: number;
}

async function alertsFor(
  desk: Desk,
  day: string,
  { currency, scripted, medianNano, times }: Norm,
): Promise<NewAlert[]> {
  const period = { from: day, to: day };
  const manyKey = `costly_runs:${day}:${currency}:${scripted}`;
  if (await desk.db.alert.findUnique({ where: { key: manyKey } })) return [];
  const thresholdNano = medianNano * BigInt(times);
  const runs = await desk.db.run.findMany({
    where: {
      createdAt: timesOf(period),
      state: "ended",
      currency,
      scripted,
      costNano: { gt: thresholdNano },
    },
    take: MAX_ALERTS_A_DAY + 1,
  });
  const noun = scripted ? "scripted run" : "run";
  const overNorm = `over ${times} times the median of about ${displayRoughCost(medianNano, currency)}`;
  if (runs.length > MAX_ALERTS_A_DAY) {
    const text = `More than ${MAX_ALERTS_A_DAY} ${noun}s on ${displayPeriod(period)} each cost ${overNorm}. Others on that day will raise no alert.`;
    const href = address("/runs", {
      ...period,
      currency,
      scripted,
      cost_above: formatCost(thresholdNano),
    });
    return [{ key: manyKey, kind: "costly_runs", text, href }];
  }
  return runs.map((run) => ({
    key: `costly_run:${run.id}`,
    kind: "costly_run",
    text: `A ${noun} cost ${run.costEstimated ? "an estimated " : ""}${displayCost(run.costNano, currency)}, ${overNorm}.`,
    href: `/runs/${run.id}`,
  }));
}

/** Looks at yesterday too: a run can end after midnight, or while the desk is down. */
export async function alertCostlyRuns(desk: Desk): Promise<void> {
  const today = utcDay(desk.clock.now());
  const times = (await currentSettings(desk.db)).alerts.cost_times_median;
  for (const bands of byKindOfMoney(
    await readTallies(desk.db, ["run_cost"], daysEnding(today, MEDIAN_DAYS)),
  )) {
    const medianNano = percentile(bands, 50)?.value;
    if (!medianNano || addUp(bands).count < MIN_RUNS_FOR_MEDIAN) continue;
    const norm = { currency: bands[0].currency, scripted: bands[0].sample, medianNano, times };
    for (const day of [addDays(today, -1), today]) {
      for (const alert of await alertsFor(desk, day, norm))
        await desk.db.$transaction((tx) => raiseAlert(desk, tx, alert));
    }
  }
}
